import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { newTeam } from './support/api.js';
import { assistant, call, range, result, user } from './support/chat.js';
import { picture } from './support/files.js';
import { compilerMessages, PROSE } from './support/prose.js';

let api;
beforeAll(async () => (api = await newTeam()));

const estimate = async (messages, format = 'openai-chat') =>
  (await api.post('/v1/replay', { format, messages })).estimatedTokens;

const fileOf = (name) => fs.readFileSync(path.join('node_modules', name), 'utf8').slice(0, 20_000);
const noise = (length) => createHash('shake256', { outputLength: length }).update('seed').digest();
const numbers = [...noise(600)];
const records = numbers
  .slice(0, 99)
  .map((n) => ({ orderId: n * 7919, status: 'shipped', price: n / 4, tags: ['gift'] }));

const TEXTS = {
  ...PROSE,
  ...Object.fromEntries(
    ['zh-cn', 'zh-tw', 'ja', 'ko', 'ru', 'de', 'pl', 'tr'].map((language) => [
      `compiler messages in ${language}`,
      compilerMessages(language).slice(0, 5),
    ]),
  ),
  Markdown: [fileOf('openai/README.md')],
  code: [fileOf('fastify/lib/reply.js'), fileOf('typescript/lib/lib.es2015.core.d.ts')],
  JSON: [JSON.stringify(records), JSON.stringify(records, null, 2)],
  numbers: [numbers.join(' '), numbers.join(''), numbers.map((n) => n / 7).join()],
  'encoded bytes': ['base64', 'hex'].map((encoding) => noise(3000).toString(encoding)),
  'random letters': [String.fromCharCode(...numbers.map((n) => 97 + (n % 26)))],
  emoji: [String.fromCodePoint(...numbers.map((n) => 0x1f400 + n)), '👨‍👩‍👧‍👦 🇯🇵 👍🏽 '.repeat(20)],
};

test.each(Object.entries(TEXTS))('%s: at most 10% under the real count, and 60% over', async (_, texts) => {
  const frame = (await estimate([user('a')])) - 1;
  for (const text of texts) {
    const ratio = ((await estimate([user(text)])) - frame) / countTokens(text);
    expect(ratio).toBeGreaterThanOrEqual(0.9);
    expect(ratio).toBeLessThanOrEqual(1.6);
  }
});

test('the arguments and results of tools count', async () => {
  const text = JSON.stringify({ records });
  const tokens = await estimate([user('Q'), assistant(null, call('a', text)), result('a', text)]);
  expect(tokens).toBeGreaterThanOrEqual(0.9 * 2 * countTokens(text));
});

describe('an image counts as an image, whatever the length of its base64', () => {
  const urlOf = (data) => `data:image/png;base64,${data}`;
  const source = (data) => ({ type: 'image', source: { type: 'base64', media_type: 'image/png', data } });
  const screenshot = (data) => [
    user('Q'),
    assistant([{ type: 'tool_use', id: 'a', name: 'look', input: {} }]),
    user([{ type: 'tool_result', tool_use_id: 'a', content: [source(data)] }]),
  ];
  const computerUse = (data) => [
    user('Q'),
    { type: 'computer_call', call_id: 'a', action: { type: 'screenshot' } },
    { type: 'computer_call_output', call_id: 'a', output: { type: 'computer_screenshot', image_url: urlOf(data) } },
  ];
  const pictures = Promise.all([picture(1200, 1000), picture(1200, 1000, { noisy: true })]);
  test.each([
    ['openai-responses', computerUse],
    ['openai-chat', (data) => [user([{ type: 'image_url', image_url: { url: urlOf(data) } }])]],
    ['openai-responses', (result) => [user('Q'), { type: 'image_generation_call', id: 'ig_1', result }]],
    ['anthropic', screenshot],
    ['gemini', (data) => [{ role: 'user', parts: [{ inlineData: { mimeType: 'image/png', data } }] }]],
    ['bedrock', (bytes) => [user([{ image: { format: 'png', source: { bytes } } }])]],
    ['ai-sdk', (data) => [user([{ type: 'file', mediaType: 'image', data }])]],
  ])('in %s (%#)', async (format, messagesWith) => {
    for (const data of await pictures) {
      const tokens = await estimate(messagesWith(data), format);
      expect(Math.round(tokens / 200) * 200).toBe(1600);
    }
  });
});

test('a text file counts as its text', async () => {
  const text = range(500).join();
  const inlineData = { mimeType: 'text/csv', data: btoa(text) };
  expect(await estimate([{ role: 'user', parts: [{ inlineData }] }], 'gemini')).toBe(await estimate([user(text)]));
});
