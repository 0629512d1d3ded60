// Makes docs/images/inspector.png. Run it after `npm run build`.
import sharp from 'sharp';
import { assistant, call, chat, chunk, user } from '../support/chat.js';
import { signIn } from './support/chromium.js';
import { withOwnService } from './support/own-service.js';
import { longThread } from './support/threads.js';

const OTHERS = [
  ['Refund for a broken lamp', 'user-3', 'gpt-5'],
  ['Change my delivery address', 'user-8', 'gemini-2.5-pro'],
  ['Which plan has invoices?', 'user-17', 'claude-sonnet-4-5'],
  ['Export last year’s orders', 'user-21', 'gpt-5-mini'],
  ['Customs form for Norway', 'user-5', 'claude-haiku-4-5'],
];

const PARCEL = `<svg xmlns="http://www.w3.org/2000/svg" width="9000" height="5850" viewBox="0 0 200 130">
  <path d="M0 0h200v130H0z" fill="#dfe6ee"/><path d="M0 98h200v32H0z" fill="#c5ced9"/>
  <path d="M48 44h104v68H48z" fill="#c89a62"/><path d="M48 44l14-18h76l14 18z" fill="#dbb27e"/>
  <path d="M94 26h12l2 18v20H92V44z" fill="#efe0c2"/><path d="M58 82h32v20H58z" fill="#fff"/>
  <path d="M152 66l-20 12 9 8-15 12 26 14z" fill="#7d5a31"/></svg>`;

/** A photo that is too large for Claude, a call that crashed, and a reply that was regenerated and rated. */
async function showpiece(api, id = 'order-4417') {
  const fields = { title: 'Damaged parcel, crashed tool call', autoTitle: false, userId: 'user-17' };
  await api.ok('PUT', `/v1/threads/${id}`, { ...fields, metadata: { plan: 'pro' } });
  const photo = (await sharp(Buffer.from(PARCEL)).png().toBuffer()).toString('base64');
  const question = user([
    { type: 'text', text: 'Order 4417 came like this. Can you send another?' },
    { type: 'image_url', image_url: { url: `data:image/png;base64,${photo}` } },
  ]);
  const tools = ['track', 'reorder'].map((name) => ({ type: 'function', function: { name } }));
  const put = (...messages) => api.ok('PUT', `/v1/threads/${id}/messages`, { model: 'gpt-5', tools, messages });
  await put(question, assistant('Please contact the seller.'));
  const reply = assistant('I am sorry about that. I will order a new one.', call('call_7', { order: 4417 }, 'reorder'));
  await put(question, reply, user('Hello? Did that work?'), user('Hello? Did that work?'));
  await api.ok('PATCH', `/v1/threads/${id}/messages/3`, { metadata: { rating: 'up' } });
  await api.ok('PUT', `/v1/threads/${id}-stock`, { parentId: id, title: 'Stock check' });
  return id;
}

await withOwnService(async (api, page) => {
  const long = await longThread(api, 1200);
  await api.ok('PATCH', `/v1/threads/${long}`, { title: 'Nightly depot check', userId: 'robot' });
  for (const [question, userId, model] of OTHERS) {
    await api.post('/v1/turns', { thread: { userId }, model, ...chat(user(question), assistant('Let me look.')) });
  }
  await api.post('/v1/sessions/web/chat-objects', { streamId: 'reply', threadId: long });
  await api.post('/v1/chat-objects/reply/events', { events: [chunk({ content: 'All parcels' })] });
  const id = await showpiece(api);

  await signIn(page, api, `#thread=${id}&format=anthropic&model=claude-sonnet-4-5`);
  await page.getByRole('list', { name: 'Repairs', exact: true }).first().waitFor();
  await page.getByRole('img', { name: 'Stored picture' }).waitFor();
  await page.getByRole('link', { name: 'Running 1' }).waitFor();
  await page.screenshot({ path: 'docs/images/inspector.png', animations: 'disabled' });
});
