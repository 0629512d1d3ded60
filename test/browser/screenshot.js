// Makes docs/images/inspector.png. Run it after `npm run build`.
import { assistant, chat, chunk, user } from '../support/chat.js';
import { signIn } from './support/chromium.js';
import { withOwnService } from './support/own-service.js';
import { brokenThread, longThread } from './support/threads.js';

const OTHERS = [
  ['Refund for a broken lamp', 'user-3', 'gpt-5'],
  ['Change my delivery address', 'user-8', 'gemini-2.5-pro'],
  ['Which plan has invoices?', 'user-17', 'claude-sonnet-4-5'],
  ['Export last year’s orders', 'user-21', 'gpt-5-mini'],
  ['Customs form for Norway', 'user-5', 'claude-haiku-4-5'],
];

await withOwnService(async (api, page) => {
  const long = await longThread(api, 1200);
  await api.ok('PATCH', `/v1/threads/${long}`, { title: 'Nightly depot check', userId: 'robot' });
  for (const [question, userId, model] of OTHERS) {
    await api.post('/v1/turns', { thread: { userId }, model, ...chat(user(question), assistant('Let me look.')) });
  }
  await api.post('/v1/sessions/web/chat-objects', { streamId: 'reply', threadId: long });
  await api.post('/v1/chat-objects/reply/events', { events: [chunk({ content: 'All parcels' })] });
  const id = await brokenThread(api);

  await signIn(page, api, `#thread=${id}&format=gemini&model=gemini-3-pro`);
  await page.getByRole('list', { name: 'Repairs', exact: true }).first().waitFor();
  await page.getByRole('link', { name: 'Running 1' }).waitFor();
  await page.screenshot({ path: 'docs/images/inspector.png', animations: 'disabled' });
});
