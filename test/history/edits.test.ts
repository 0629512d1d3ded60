// What an edit does to replies under way, and what it leaves of the messages that it removes.
import { text, thinking } from '../replay/support/posted.js';
import { newTeam } from '../support/api.js';
import { assistant, chat, chunk, user } from '../support/chat.js';

const CLAUDE = { format: 'anthropic', model: 'claude-opus-5' };
const THOUGHT = [thinking('SEAL'), text('Answer')];
const EVENTS = [
  { type: 'message_start', message: { role: 'assistant', content: [] } },
  ...THOUGHT.map((block, index) => ({ type: 'content_block_start', index, content_block: block })),
  { type: 'message_stop' },
];

let api;
beforeEach(async () => (api = await newTeam()));

const register = async (threadId, fields) =>
  `/v1/chat-objects/${(await api.post('/v1/sessions/desk/chat-objects', { threadId, ...fields })).streamId}`;
const rewind = (id, throughSeq) => api.post(`/v1/threads/${id}/rewind`, { throughSeq });
const remove = (id, seq) => api.ok('DELETE', `/v1/threads/${id}/messages/${seq}`);
const said = async (id) => (await api.messages(id)).map(({ message }) => message.content);
const keepsThinking = async (id) => JSON.stringify((await api.replay(id, CLAUDE)).request).includes('SEAL');

describe("Claude's thinking", () => {
  const TOOLS = [{ type: 'function', function: { name: 'track' } }];
  const ACTIONS = {
    ask: ({ id }) => api.append(id, chat(user('And?'))),
    prompt: ({ id }) => api.append(id, { system: 'New' }),
    turn: ({ id }) => api.post('/v1/turns', { threadId: id, system: 'New', ...chat(user('And?')) }),
    delete: ({ id }) => remove(id, 2),
    rename: ({ id }) => api.ok('PATCH', `/v1/threads/${id}`, { title: 'Other' }),
    register: async (state) => (state.reply = await register(state.id, CLAUDE)),
    stream: ({ reply }) => api.post(`${reply}/events`, { events: EVENTS }),
    tools: ({ id }) => api.append(id, { tools: TOOLS }),
    'tools-turn': ({ id }) => api.append(id, { tools: TOOLS, ...chat(user('And now?')) }),
    heartbeat: ({ reply }) => api.post(`${reply}/heartbeat`),
  };

  test.each([
    ['ask register stream', true],
    ['turn register stream rename', true],
    ['register heartbeat turn stream', true],
    ['ask register prompt stream', false],
    ['ask register stream prompt', false],
    ['register tools-turn stream', true],
    ['ask register tools stream', false],
    ['ask register stream tools', false],
    ['ask register stream turn', false],
    ['ask register stream ask', false],
    ['register delete turn stream', false],
  ])('of a streamed reply, after: %s, is kept: %s', async (actions, kept) => {
    const state = { id: await api.thread({ system: 'Old', ...chat(user('Hi'), assistant('Hello')) }) };
    for (const action of actions.split(' ')) await ACTIONS[action](state);
    await api.post(`${state.reply}/complete`);
    expect(await keepsThinking(state.id)).toBe(kept);
  });

  test.each([
    ['the same', 'Old', true],
    ['a new', 'New', false],
  ])('of an appended reply, after %s system prompt, is kept: %s', async (_, system, kept) => {
    const { threadId: id, revision } = await api.post('/v1/turns', { system: 'Old', ...chat(user('Hi')) });
    await api.append(id, { system });
    await api.append(id, { ...CLAUDE, messages: [assistant(THOUGHT)], madeOnRevision: revision });
    expect(await keepsThinking(id)).toBe(kept);
  });

  test('stays void in a fork and through an export, and costs earlier items no id', async () => {
    const item = { type: 'message', id: 'msg_1', role: 'assistant', content: 'Hello' };
    const id = await api.thread({ format: 'openai-responses', messages: [user('Hi'), item, user('And?')] });
    await api.append(id, { ...CLAUDE, messages: [assistant(THOUGHT)], madeOnRevision: 7 });
    expect((await api.replay(id, { format: 'openai-responses' })).request.input[1]).toEqual(item);
    expect(await keepsThinking((await api.post(`/v1/threads/${id}/fork`)).id)).toBe(false);
    const file = (await api.send('GET', '/v1/export')).text;
    api = await newTeam();
    await api.post('/v1/import', file);
    expect(await keepsThinking(id)).toBe(false);
  });

  const thought = () => api.thread({ ...CLAUDE, messages: [user('Hi'), assistant(THOUGHT)] }, chat(user('And?')));

  test('outlasts the deletion of the newest message, and a stale reply that has only reasoning items', async () => {
    const id = await thought();
    expect(await api.get(`/v1/threads/${id}`)).toMatchObject({ hasThinkingHistory: true });
    await remove(id, 3);
    const reasoning = { type: 'reasoning', id: 'rs_1', summary: [], encrypted_content: 'x' };
    await api.append(id, { format: 'openai-responses', messages: [user('And?'), reasoning], madeOnRevision: 0 });
    expect(await keepsThinking(id)).toBe(true);
  });

  test('is void in an export of version 1 up to `deletedThrough`', async () => {
    const id = await thought();
    const [head, ...lines] = (await api.send('GET', '/v1/export')).text.split('\n');
    const old = { ...JSON.parse(head), version: 1, deletedThrough: 2, changedThrough: undefined };
    api = await newTeam();
    await api.post('/v1/import', [JSON.stringify(old), ...lines].join('\n'));
    expect(await keepsThinking(id)).toBe(false);
  });

  test('that is made in a fork is not voided by edits past its end', async () => {
    const id = await api.thread(chat(user('1'), assistant('2'), user('3'), assistant('4'), user('5')));
    await remove(id, 3);
    await api.post(`/v1/threads/${id}/compactions`, { throughSeq: 1, summary: 'So far' });
    const fork = (await api.post(`/v1/threads/${id}/fork`, { throughSeq: 1 })).id;
    await api.append(fork, { ...CLAUDE, messages: [assistant(THOUGHT)] });
    expect(await keepsThinking(fork)).toBe(true);
  });
});

test('a new system prompt does not overtake a summary', async () => {
  const id = await api.thread({ system: 'Monday', ...chat(user('One'), assistant('Two'), user('Three')) });
  const { throughSeq, revision } = await api.post(`/v1/threads/${id}/compactions/plan`, { keepTokens: 0 });
  await api.append(id, { system: 'Tuesday' });
  await api.post(`/v1/threads/${id}/compactions`, { throughSeq, summary: 'So far', madeOnRevision: revision });
  expect((await api.replay(id)).request.messages.map(({ content }) => content)).toEqual(['Tuesday', 'So far']);
});

describe('a running reply', () => {
  const stream = (reply, words = 'Late') =>
    api.post(`${reply}/events`, { events: [chunk({ content: words }, 'stop')] });

  test.each([
    ['a rewind', (id) => rewind(id, 2), true],
    ['a rewind before its first event', (id) => rewind(id, 2), false],
    ['a deletion', (id) => remove(id, 3), true],
  ])('is cancelled, and leaves nothing, when %s takes its question', async (_, edit, begun) => {
    const id = await api.thread(chat(user('One'), assistant('Two'), user('Secret')));
    const reply = await register(id, { userInput: 'Secret' });
    if (begun) await stream(reply);
    await edit(id);
    expect(await api.refusal('POST', `${reply}/complete`)).toMatchObject({ chatObjectStatus: 'cancelled' });
    expect(await api.get(reply)).toMatchObject({ userInput: null, eventCount: 0, replySeq: null });
    expect(await said(id)).toEqual(['One', 'Two']);
  });

  test('goes on when a message that came after its first event is deleted', async () => {
    const id = await api.thread(chat(user('One')));
    const reply = await register(id);
    await stream(reply);
    await api.append(id, chat(user('Oops')));
    await remove(id, 2);
    await api.post(`${reply}/complete`);
    expect(await said(id)).toEqual(['One', 'Late']);
  });

  test.each([
    ['the reply that it replaces', 1, ['One', 'Late']],
    ['the whole exchange, before its own question has come', 0, ['Late']],
  ])('goes on when a rewind takes %s', async (_, throughSeq, left) => {
    const id = await api.thread(chat(user('One'), assistant('Two')));
    const reply = await register(id);
    if (throughSeq) await stream(reply);
    await rewind(id, throughSeq);
    if (!throughSeq) await stream(reply);
    await api.post(`${reply}/complete`);
    expect(await said(id)).toEqual(left);
  });
});

describe('a removed message', () => {
  async function exchange(id, question, answer) {
    const reply = await register(id, { userInput: question });
    await api.append(id, chat(user(question)));
    await api.post(`${reply}/events`, { events: [chunk({ content: answer }, 'stop')] });
    await api.post(`${reply}/complete`);
    return async () => JSON.stringify(await api.get(reply)) + (await api.send('GET', `${reply}/events`)).text;
  }

  test.each([
    [1, ['A1', 'Q2', 'A2']],
    [2, ['Q1', 'Q2', 'A2']],
    [3, ['Q1', 'A1', 'A2']],
    [4, ['Q1', 'A1', 'Q2']],
  ])('leaves its words in no chat object, and takes no others: message %i', async (seq, left) => {
    const id = await api.thread();
    const [first, second] = [await exchange(id, 'Q1', 'A1'), await exchange(id, 'Q2', 'A2')];
    await remove(id, seq);
    expect(((await first()) + (await second())).match(/(?<=")[QA]\d(?=")/g)).toEqual(left);
  });

  test.each([
    ['the system prompt that the events echo', 1],
    ['the first item of a reply', 3],
  ])('takes the events with it if it is %s', async (_, seq) => {
    const id = await api.thread({ system: 'Secret', ...chat(user('Hi')) });
    const reply = await register(id, { format: 'openai-responses' });
    const response = { instructions: 'Secret', output: [assistant('Secret'), assistant('Bye')] };
    await api.post(`${reply}/events`, { events: [{ type: 'response.completed', response }] });
    await api.post(`${reply}/complete`);
    await remove(id, seq);
    expect((await api.send('GET', `${reply}/events`)).text).not.toContain('Secret');
  });

  test('is neither shown as a title nor stored again by a repeated request', async () => {
    const id = await api.thread();
    const send = () => api.append(id, chat(user('Secret'), assistant('Noted')), { 'idempotency-key': 'k' });
    const first = await send();
    await remove(id, 2);
    expect(await send()).toEqual(first);
    await remove(id, 1);
    expect((await send()).results[0]).toEqual({ seq: 1, type: 'message_added' });
    expect(await said(id)).toEqual([]);
  });

  test.each([
    ['a reply', {}, undefined, 'second'],
    ['the caller', { model: 'first' }, undefined, 'first'],
    ['a reply, and then the caller', {}, { model: 'first' }, 'first'],
  ])('takes the model with it only if it had set it: set by %s', async (_, fields, patch, model) => {
    const { id } = await api.post('/v1/threads', fields);
    await api.append(id, { ...chat(user('One'), assistant('Two')), model: 'first' });
    await api.append(id, { ...chat(user('Three'), assistant('Four')), model: 'second' });
    if (patch) await api.ok('PATCH', `/v1/threads/${id}`, patch);
    const fork = (await api.post(`/v1/threads/${id}/fork`)).id;
    await remove(fork, 2);
    expect(await api.get(`/v1/threads/${fork}`)).toMatchObject({ model, modelLocked: true });
    expect(await rewind(fork, 1)).toMatchObject({ model: model === 'first' ? model : null, modelLocked: false });
  });
});

test('a fork and an import keep every column of a message', async () => {
  const calls = (id) => ({
    role: 'assistant',
    tool_calls: [{ id, type: 'function', function: { name: 'f', arguments: '{}' } }],
  });
  const response = (id) => ({
    model: 'm',
    usage: { prompt_tokens: 3 },
    choices: [{ message: calls(id), finish_reason: 'tool_calls' }],
  });
  const id = await api.thread(
    { system: 'Be brief', ...chat(user('Go')), agent: 'a', metadata: { n: 1 } },
    { response: response('a') },
    { response: response('b') },
  );
  const reply = await register(id);
  await api.post(`${reply}/events`, { events: [chunk({ content: 'Cut' })] });
  await api.post(`${reply}/cancel`);
  await api.post(`/v1/threads/${id}/fork`, { id: 'fork' });

  const messageLines = async (of) =>
    (await of.send('GET', '/v1/export')).text.split('\n').filter((line) => line.startsWith('{"type":"message"'));
  const lines = await messageLines(api);
  expect(lines.slice(5)).toEqual(lines.slice(0, 5));
  expect(JSON.parse(lines[4])).toMatchObject({ opensTurn: true, status: 'interrupted' });
  const other = await newTeam();
  await other.post('/v1/import', (await api.send('GET', '/v1/export')).text);
  expect(await messageLines(other)).toEqual(lines);
  // Only `opensTurn` keeps the two replies from being one step.
  expect((await other.replay('fork')).request.messages.map(({ role }) => role).join(' ')).toBe(
    'system user assistant tool assistant tool assistant',
  );
});
