import { newTeam } from '../support/api.js';
import { assistant, chat, range, user } from '../support/chat.js';

let api;
beforeEach(async () => (api = await newTeam()));

describe('storage is exact', () => {
  const input = '{"z": 12345678901234567891,"10":1.10,"2":-0,"e":1E+400,"s":"\\u0000\\ud83d\\u00e9"}';
  const reply = `{"role":"assistant","content":[{"type":"tool_use","id":"t","name":"pay","input":${input}},{"type":"hologram","x":[]}]}`;

  test('in lists and in replays to the same format', async () => {
    const id = await api.thread(`{"format":"anthropic","messages":[{"role":"user","content":"Pay"},${reply}]}`);
    expect((await api.send('GET', `/v1/threads/${id}/messages`)).text).toContain(reply);
    const replayed = await api.send('POST', `/v1/threads/${id}/replay`, { format: 'anthropic' });
    expect(replayed.text).toContain(reply.replace('\\ud83d', '\ufffd'));
  });

  test('inside a response body, and across formats', async () => {
    const id = await api.thread(chat(user('Pay')), `{"format":"anthropic","response":${reply}}`);
    const numbers = '{"z":12345678901234567891,"10":1.10,"2":-0,"e":1E+400,';
    expect((await api.send('GET', `/v1/threads/${id}/messages`)).text).toContain(numbers);
    expect((await api.send('POST', `/v1/threads/${id}/replay`, { format: 'gemini' })).text).toContain(numbers);
    expect((await api.replay(id)).request.messages[1].tool_calls[0].function.arguments).toContain(numbers);
  });

  test('from a file saved with a byte-order mark and CRLF, and sent with curl’s default type', async () => {
    const body = `\ufeff${JSON.stringify({ format: 'OpenAI-Chat', ...chat(user('a\r\nb')) }, null, 2).replaceAll('\n', '\r\n')}\r\n`;
    const id = await api.thread();
    await api.append(id, body, { 'content-type': 'application/x-www-form-urlencoded' });
    expect((await api.messages(id))[0].message).toEqual(user('a\r\nb'));
  });
});

test.each([
  [
    'openai-chat',
    {
      model: 'm',
      choices: [{ message: assistant('Hi'), finish_reason: 'done' }],
      usage: { prompt_tokens: 7, completion_tokens: 3 },
    },
  ],
  [
    'openai-responses',
    {
      model: 'm',
      status: 'done',
      output: [{ type: 'reasoning', summary: [] }, assistant('Hi')],
      usage: { input_tokens: 7, output_tokens: 3 },
    },
  ],
  [
    'anthropic',
    {
      model: 'm',
      role: 'assistant',
      content: [],
      stop_reason: 'done',
      usage: { input_tokens: 2, cache_read_input_tokens: 5, output_tokens: 3 },
    },
  ],
  [
    'gemini',
    {
      model_version: 'm',
      candidates: [{ content: { parts: [{ text: 'Hi' }] }, finish_reason: 'done' }],
      usage_metadata: { prompt_token_count: 7, candidates_token_count: 1, thoughts_token_count: 2 },
    },
  ],
  [
    'bedrock',
    {
      output: { message: assistant([{ text: 'Hi' }]) },
      stopReason: 'done',
      usage: { inputTokens: 7, outputTokens: 3 },
    },
  ],
])('a response in %s records its model, stop reason and usage', async (format, response) => {
  const { threadId } = await api.post('/v1/turns', {
    ...chat(user('Hello')),
    thread: { model: format === 'bedrock' ? 'm' : 'other' },
  });
  await api.append(threadId, { format, response, agent: 'triage', metadata: { run: 1 } });
  const usage = { inputTokens: 7, outputTokens: 3, totalTokens: 10 };
  expect((await api.messages(threadId)).at(-1)).toMatchObject({
    role: 'assistant',
    model: 'm',
    agent: 'triage',
    stopReason: 'done',
    status: 'complete',
    usage,
    metadata: { run: 1 },
  });
  expect((await api.get(`/v1/threads/${threadId}`)).usage).toMatchObject(usage);
});

test('a system prompt is stored when it changes, and an empty one counts', async () => {
  const turn = (system, content) => api.post('/v1/turns', { threadId: 't', system, ...chat(user(content)) });
  await turn('Be brief', 'One');
  expect((await turn('Be brief', 'Two')).results).toHaveLength(1);
  expect((await turn(undefined, 'Three')).request.messages[0]).toEqual({ role: 'system', content: 'Be brief' });
  expect((await turn('', 'Four')).request.messages[0]).toEqual(user('One'));
  expect(await turn('Be brief', 'Five')).toMatchObject({ lastSeq: 8, repairs: [] });
});

test('writers on many threads at once lose nothing, and each gets its own answer', async () => {
  const ids = await Promise.all(range(5).map(() => api.thread()));
  const answers = await Promise.all(range(60).map((n) => api.append(ids[n % 5], chat(user(`${n}a`), user(`${n}b`)))));
  const stored = await Promise.all(ids.map(api.messages));
  for (const rows of stored) expect(rows.map(({ seq }) => seq - 1)).toEqual(range(24));
  answers.forEach(({ results }, n) => {
    expect(results.map(({ seq }) => stored[n % 5][seq - 1].message.content)).toEqual([`${n}a`, `${n}b`]);
  });
});

test('pages run both ways', async () => {
  const id = await api.thread(chat(...range(5).map((n) => user(`${n}`))));
  const page = (query) => api.get(`/v1/threads/${id}/messages?${query}`);
  const newest = await page('order=desc&limit=3');
  const rest = await page(`order=desc&limit=2&cursor=${newest.nextCursor}`);
  expect([...newest.data, ...rest.data].map(({ seq }) => seq)).toEqual([5, 4, 3, 2, 1]);
  expect(rest.nextCursor).toBeNull();
  expect((await page('afterSeq=1&beforeSeq=4')).data.map(({ seq }) => seq)).toEqual([2, 3]);
});

describe('retries', () => {
  const key = { 'idempotency-key': 'k' };

  test('an append is stored once, and a key counts only in its thread', async () => {
    const [id, other] = [await api.thread(), await api.thread()];
    const body = { ...chat(user('Pay')), expectedLastSeq: 0 };
    const answers = await Promise.all(range(8).map(() => api.append(id, body, key)));
    expect(new Set(answers.map((answer) => JSON.stringify(answer))).size).toBe(1);
    expect((await api.refusal('POST', `/v1/threads/${id}/messages`, chat(user('Other')), key)).code).toBe(
      'idempotency_conflict',
    );
    expect(await api.refusal('POST', `/v1/threads/${id}/messages`, body)).toMatchObject({
      code: 'seq_conflict',
      lastSeq: 1,
    });
    expect((await api.append(other, chat(user('Other')), key)).lastSeq).toBe(1);
    expect(await api.messages(id)).toHaveLength(1);
  });

  test('a first turn makes one thread, and its repeat answers as it did although the thread has grown', async () => {
    const turn = () => api.post('/v1/turns', { system: 'Old', ...chat(user('One')) }, key);
    const [first, ...others] = await Promise.all(range(5).map(turn));
    await api.append(first.threadId, { system: 'New', ...chat(assistant('Two')) });
    await api.post(`/v1/threads/${first.threadId}/compactions`, { throughSeq: 2, summary: 'S' });
    for (const repeat of [...others, await turn()]) expect(repeat).toEqual(first);
    expect((await api.get('/v1/threads')).data).toHaveLength(1);
  });
});

test('when only the replay is refused, the append stands', async () => {
  const refusal = await api.refusal('POST', '/v1/turns', {
    ...chat(user('A long question')),
    replay: { maxTokens: 1 },
  });
  expect(refusal).toMatchObject({ status: 409, code: 'budget_too_small', lastSeq: 1 });
  expect(await api.messages(refusal.threadId)).toHaveLength(1);
});

test.each([
  [{ messages: [user('fine'), { role: 'User', content: 'x' }] }, /messages\[1\]\.role must be one of system/],
  [chat(user([{ type: 'text', text: 7 }])), /messages\[0\]\.content\[0\]\.text must be a string/],
  [chat(assistant([{ type: 'tool_use', id: 'a', name: 'n', input: {} }])), /looks like anthropic/],
  [chat({ role: 'model', parts: [] }), /looks like gemini/],
  [chat(user([{ toolResult: {} }])), /looks like bedrock/],
  [chat({ type: 'function_call', call_id: 'a' }), /looks like openai-responses/],
  [chat(assistant([{ type: 'tool-call' }])), /looks like ai-sdk/],
  [{ format: 'anthropic', ...chat({ role: 'assistant', content: null, tool_calls: [] }) }, /looks like openai-chat/],
  [{ format: 'gemini', ...chat(user('x')) }, /use parts.*looks like openai-chat/],
  [{ format: 'bedrock', ...chat(user([{ type: 'text', text: 'x' }])) }, /openai-chat or anthropic/],
  [{ response: { role: 'assistant', content: [] } }, /response .*looks like anthropic/],
  [{ ...chat(user('x')), response: { error: { message: 'Overloaded' } } }, /response holds no reply/],
  [{ system: 7 }, /system must be a string/],
  [{ messages: [] }, /nothing to store/],
  [{ message: [] }, /message is not a known field/],
  [{ ...chat(user('x')), replay: { maxTokens: 0 } }, /replay\.maxTokens must be a whole number/],
  [{ ...chat(user('x')), thread: { title: 'a\0b' } }, /thread\.title must be/],
  ['{"messages":[}', /not JSON/],
  [Buffer.from('{"messages":[{"role":"user","content":"caf\xe9"}]}', 'latin1'), /not UTF-8/],
])('bad input %# names its cause and stores nothing', async (body, cause) => {
  const { status, headers, body: problem } = await api.send('POST', '/v1/turns', body);
  expect([status, headers.get('content-type')]).toEqual([400, 'application/problem+json; charset=utf-8']);
  expect(problem.detail).toMatch(cause);
  expect((await api.get('/v1/threads')).data).toEqual([]);
});

test('a response in which the provider gave up is not marked as complete', async () => {
  const response = { choices: [{ message: assistant('It is in'), finish_reason: 'network_error' }] };
  const [row] = await api.messages(await api.thread({ response }));
  expect(row).toMatchObject({ status: 'interrupted', stopReason: 'network_error' });
});
