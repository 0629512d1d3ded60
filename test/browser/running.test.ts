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

  await page.mouse.move(0, 0);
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

test.each(['#view=running', '#thread=busy'])('at %s, a second click on Cancel cancels nothing more', async (hash) => {
  const api = await newTeam();
  await api.post('/v1/turns', { threadId: 'busy', ...chat(user('Hello')) });
  const start = (streamId) =>
    api.post('/v1/sessions/web/chat-objects', { streamId, threadId: 'busy', ifBusy: 'allow' });
  for (const id of ['a', 'b']) await start(id);
  const page = await open(api, hash);
  await sees(card(page, 'b'), 'Waiting for the model');
  const cancel = card(page, 'a').getByRole('button', { name: 'Cancel' });
  const { y } = await cancel.boundingBox();
  await write(api, 'a', chunk({ content: 'A line\n'.repeat(30) }));
  await cancel.click();
  await start('c');
  await sees(card(page, 'a'), 'cancelled');
  await card(page, 'c').waitFor();
  expect((await cancel.boundingBox()).y).toBe(y);
  await page.mouse.down();
  await page.mouse.up();
  await page.mouse.move(0, 0);
  await card(page, 'a').waitFor({ state: 'detached' });
  expect((await api.get('/v1/chat-objects?status=running')).data.map(({ streamId }) => streamId)).toEqual(['c', 'b']);
});

test('running replies page past 20, and they and messages show their times', async () => {
  const api = await newTeam();
  const threadId = await api.thread(chat(user('Hello')));
  const first = await api.post('/v1/sessions/web/chat-objects', { streamId: 'first', threadId });
  for (const n of range(20)) await api.post(`/v1/sessions/s${n}/chat-objects`);
  const page = await open(api, '#view=running', { timezoneId: 'UTC', locale: 'en-GB' });
  const cards = () => page.locator('.reply').count();
  const clock = (time) => time.slice(11, 19);
  await settles(cards, 20);
  await press(page.getByRole('main'), 'Next');
  await sees(card(page, 'first'), clock(first.createdAt));
  expect(await cards()).toBe(1);
  await card(page, 'first').getByRole('link').click();
  await sees(message(page, 1), clock((await api.messages(threadId))[0].createdAt));
});
