import { admin, newTeam } from '../support/api.js';
import { chat, chunk, range, user } from '../support/chat.js';
import { message, press, sees, settles, useInspector } from './support/inspector.js';
import { brokenThread } from './support/threads.js';

const open = useInspector();
const card = (page, id) => page.getByRole('article', { name: `Running reply ${id}` });
const write = (api, id, ...events) => api.post(`/v1/chat-objects/${id}/events`, { events });

test('a reply grows on screen, and cancelling it leaves its text as interrupted', async () => {
  const api = await newTeam();
  const threadId = await api.thread(chat(user('Where is it?')));
  await api.post('/v1/sessions/web/chat-objects', { streamId: 'r', threadId });
  const page = await open(api, `#thread=${threadId}`);
  await sees(card(page, 'r'), 'Waiting for the model');
  await write(api, 'r', chunk({ reasoning_content: 'Look' }), chunk({ content: 'It is' }));
  await card(page, 'r').locator('summary').click();
  await write(api, 'r', chunk({ reasoning_content: ' it up' }), chunk({ content: ' in Lee' }));
  await sees(card(page, 'r'), 'It is in Lee');
  await sees(card(page, 'r'), 'Look it up');

  await page.keyboard.press('Shift+Tab');
  await page.keyboard.press('Enter');
  await sees(message(page, 2), 'It is in Lee');
  await sees(message(page, 2), 'interrupted');
  await sees(page, 'ends_on_assistant');
  expect(await card(page, 'r').count()).toBe(0);
  expect((await api.get('/v1/chat-objects/r')).status).toBe('cancelled');
});

test('new messages arrive without folding what the reader unfolded, or moving a reader who scrolled up', async () => {
  const api = await newTeam();
  const id = await brokenThread(api);
  const page = await open(api, `#thread=${id}`, { viewport: { width: 1400, height: 500 } });
  const belowTheScreen = () =>
    page.locator('.messages').evaluate((list) => list.scrollHeight - list.scrollTop - list.clientHeight > 2);
  await sees(message(page, 4), 'result_added');
  await api.append(id, chat(...range(5).map((n) => user(`More ${n}`))));
  await message(page, 11).waitFor();
  await settles(belowTheScreen, false);

  await message(page, 2).locator('summary').click();
  await api.append(id, chat({ role: 'tool', tool_call_id: 'call_7', content: 'Booked' }));
  await sees(message(page, 4), 'Booked');
  await sees(message(page, 12), 'result_moved');
  await sees(message(page, 2), 'look it up first');
  expect(await belowTheScreen()).toBe(true);

  await api.post(`/v1/threads/${id}/compactions`, { throughSeq: 3, summary: 'It is held.' });
  await sees(page, 'Compacted through #3');
});

test('the team’s running replies are listed in any format, and a read-only key cannot cancel them', async () => {
  const api = await newTeam();
  const threadId = await api.thread(chat(user('Hello')));
  const page = await open(await admin().newTeam({ team: api.team, readOnly: true }), '#view=running');
  await sees(page, 'Nothing is running');
  await api.post('/v1/sessions/web/chat-objects', { streamId: 'a', threadId, format: 'anthropic' });
  await api.post('/v1/sessions/web/chat-objects', { streamId: 'b', format: 'gemini' });
  await write(api, 'a', { type: 'content_block_delta', index: 0, delta: { type: 'text_delta', text: 'From Claude' } });
  await write(api, 'b', { candidates: [{ content: { role: 'model', parts: [{ text: 'From Gemini' }] } }] });
  await sees(card(page, 'a'), 'From Claude');
  await sees(card(page, 'b'), 'From Gemini');
  await page.getByRole('link', { name: 'Running 2' }).waitFor();
  await sees(page.getByRole('banner'), `${api.team}read-only key`);
  expect(await card(page, 'b').getByRole('button', { name: 'Cancel' }).isDisabled()).toBe(true);

  await card(page, 'a').getByRole('link', { name: threadId }).click();
  await sees(page, 'Copy request');
  await sees(card(page, 'a'), 'From Claude');
  expect(await card(page, 'b').count()).toBe(0);
});
