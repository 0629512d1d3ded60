import { newTeam } from '../support/api.js';
import { chat, chunk, range, user } from '../support/chat.js';

let api;
beforeEach(async () => (api = await newTeam()));

const say = (role, content) => ['POST', '/v1/sessions/s/messages', { role, content }];
const begin = (streamId, body, session = 's') =>
  api.post(`/v1/sessions/${session}/chat-objects`, { streamId, ...body });
const listed = async (path) => (await api.get(path)).data.map(({ streamId }) => streamId);

test('messages go to the active thread, which can be switched', async () => {
  expect((await api.refusal(...say('user', 'Hi'))).code).toBe('no_active_conversation');
  const first = await api.post('/v1/sessions/s/threads');
  const second = await api.post('/v1/sessions/s/threads', { activate: false });
  expect(await api.ok(...say('User', 'Hi'))).toEqual({ type: 'title_set', newTitle: 'Hi', threadId: first.id, seq: 1 });
  expect((await api.ok(...say('assistant', 'Hello'))).type).toBe('assistant_locked_model');
  await api.ok('PUT', '/v1/sessions/s/active-thread', { threadId: second.id });
  expect(await api.ok(...say('system', 'Note'))).toEqual({ type: 'message_added', threadId: second.id, seq: 1 });
  expect((await api.refusal(...say('tool', 'x'))).code).toBe('invalid_role');
  expect((await api.refusal('PUT', '/v1/sessions/s/active-thread', { threadId: 'none' })).code).toBe(
    'thread_not_found',
  );
  await api.ok('DELETE', `/v1/threads/${second.id}`);
  expect((await api.refusal(...say('user', 'Hi'))).code).toBe('thread_not_found');
});

test('a reset keeps the threads, and the words of a running reply', async () => {
  const { id } = await api.post('/v1/sessions/s/threads');
  expect(await begin('r', { userInput: { text: 'Hi' }, metadata: { tab: 2 } })).toMatchObject({
    threadId: id,
    status: 'running',
    userInput: { text: 'Hi' },
    metadata: { tab: 2 },
  });
  await api.post('/v1/chat-objects/r/events', { events: [chunk({ content: 'So far' })] });
  await api.ok('DELETE', '/v1/sessions/s');
  expect(await api.get('/v1/sessions/s')).toEqual({ id: 's', activeThreadId: null });
  expect(await listed('/v1/chat-objects')).toEqual([]);
  expect(await api.messages(id)).toMatchObject([{ status: 'interrupted', message: { content: 'So far' } }]);
});

test('a busy thread rejects, interrupts or allows a second reply', async () => {
  const threadId = await api.thread(chat(user('Q')));
  const answers = await Promise.all(
    range(5).map((n) => api.send('POST', `/v1/sessions/s${n}/chat-objects`, { threadId })),
  );
  expect(answers.map(({ body }) => body.code ?? body.status).sort()).toEqual([
    'running',
    ...Array(4).fill('thread_busy'),
  ]);
  await begin('beside', { threadId, ifBusy: 'allow' });
  await begin('instead', { threadId, ifBusy: 'interrupt' });
  expect(await listed('/v1/chat-objects?status=running')).toEqual(['instead']);
  expect(await listed(`/v1/chat-objects?status=cancelled&threadId=${threadId}`)).toHaveLength(2);
  expect(
    (await api.refusal('POST', '/v1/sessions/s/chat-objects', { streamId: 'instead', threadId, ifBusy: 'interrupt' }))
      .code,
  ).toBe('chat_object_exists');
});

test('cleaning keeps the newest and the running, in one session or all', async () => {
  for (const session of ['s', 't']) {
    for (const n of range(4)) await begin(`${session}${n}`, {}, session);
    for (const n of [1, 2, 3]) await api.post(`/v1/chat-objects/${session}${n}/cancel`);
  }
  expect(await api.post('/v1/sessions/s/chat-objects/clean')).toEqual({ cleaned: false, removed: 0 });
  expect(await api.post('/v1/sessions/s/chat-objects/clean', { maxItems: 2 })).toEqual({ cleaned: true, removed: 1 });
  expect(await api.post('/v1/chat-objects/clean', { maxItems: 1 })).toEqual({ removed: 3 });
  expect(await listed('/v1/chat-objects')).toEqual(['t3', 't0', 's3', 's0']);
  expect(await listed('/v1/sessions/s/chat-objects')).toEqual(['s3', 's0']);
});

test('a message that is retried after a switch of threads is stored once', async () => {
  await api.post('/v1/sessions/s/threads');
  const send = () => api.ok(...say('user', 'Hello'), { 'idempotency-key': 'k' });
  const first = await send();
  const { id } = await api.post('/v1/sessions/s/threads');
  expect(await send()).toEqual(first);
  expect(await api.messages(id)).toEqual([]);
});
