import { newTeam } from '../support/api.js';
import { assistant, chat, user } from '../support/chat.js';

let api;
beforeEach(async () => (api = await newTeam()));

const reply = (model, inputTokens, outputTokens) => ({
  ...chat(assistant('A')),
  model,
  usage: { inputTokens, outputTokens },
});
const tokens = (inputTokens, outputTokens) => ({
  inputTokens,
  outputTokens,
  totalTokens: inputTokens + outputTokens,
  cacheReadTokens: 0,
  cacheWriteTokens: 0,
  reasoningTokens: 0,
});
const usage = async (query = '') => (await api.get(`/v1/usage?${query}`)).data;
const total = async () => (await usage()).reduce((sum, { totalTokens }) => sum + totalTokens, 0);

test('a thread sums its replies, counting cached input and thinking', async () => {
  const claude = {
    ...assistant([{ type: 'text', text: 'A' }]),
    usage: { input_tokens: 1, cache_read_input_tokens: 20, cache_creation_input_tokens: 300, output_tokens: 4 },
  };
  const gemini = {
    candidates: [{ content: { role: 'model', parts: [{ text: 'A' }] } }],
    usageMetadata: { promptTokenCount: 4000, candidatesTokenCount: 50, thoughtsTokenCount: 600 },
  };
  const id = await api.thread({ format: 'anthropic', response: claude }, { format: 'gemini', response: gemini });
  expect((await api.get(`/v1/threads/${id}`)).usage).toEqual({
    ...tokens(4321, 654),
    cacheReadTokens: 20,
    cacheWriteTokens: 300,
    reasoningTokens: 600,
  });
});

test('a team’s usage is listed by day and model, in pages', async () => {
  await (await newTeam()).thread(reply('gpt-5', 100, 100));
  const id = await api.thread(chat(user('Q')));
  for (const body of [reply('gpt-5', 2e9, 1), reply('claude', 5, 2), reply('gpt-5', 2e9, 3)])
    await api.append(id, body);
  const days = new Set((await api.messages(id)).map(({ createdAt }) => createdAt.slice(0, 10)));
  const rows = await usage();
  const sum = (model, field) => rows.filter((row) => row.model === model).reduce((all, row) => all + row[field], 0);
  expect(['replies', 'inputTokens', 'outputTokens'].map((field) => sum('gpt-5', field))).toEqual([2, 4e9, 4]);
  const claude = rows.find(({ model }) => model === 'claude');
  expect([claude, days.has(claude.day)]).toEqual([
    { day: claude.day, model: 'claude', replies: 1, ...tokens(5, 2) },
    true,
  ]);

  expect(await usage(`from=${claude.day}&to=${claude.day}`)).toContainEqual(claude);
  expect([await usage('to=2020-01-01'), await usage('from=2999-01-01')]).toEqual([[], []]);
  expect(await usage(`cursor=${(await api.get('/v1/usage?limit=1')).nextCursor}`)).toEqual(rows.slice(1));
  expect((await api.refusal('GET', '/v1/usage?from=2026-02-30')).detail).toMatch(/^from must be a date/);
});

test('a team pays once: retries, forks, imports and deletions change nothing', async () => {
  const id = await api.thread();
  for (const key of ['k', 'k']) await api.append(id, reply('gpt-5', 7, 3), { 'idempotency-key': key });
  await api.post(`/v1/threads/${id}/fork`);
  const { text } = await api.send('GET', '/v1/export');
  await api.ok('DELETE', `/v1/threads/${id}`);
  expect(await total()).toBe(10);
  expect([(await api.post('/v1/import', text)).imported, await total()]).toEqual([1, 10]);
});
