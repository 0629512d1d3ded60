// The gateway's routes are the providers', so OpenAPI does not lead the route fuzzer to them.
import fc from 'fast-check';
import { JSON_TYPE, Provider } from '../gateway/provider.js';
import { chat, user } from '../support/chat.js';
import { emptyDatabase, Service } from '../support/service.js';
import { escaped, garbled, httpRuns, mutated, strings, textOf, TIMEOUT, values } from './support/junk.js';
import { histories, REPLIES, wordsOf } from './support/samples.js';

const ROUTES = {
  'openai-chat': ['/v1/chat/completions', 'messages'],
  'openai-responses': ['/v1/responses', 'input'],
  anthropic: ['/v1/messages', 'messages'],
  gemini: ['/v1beta/models/gemini-3-pro:generateContent', 'contents'],
  bedrock: ['/model/amazon.nova-pro/converse', 'messages'],
};

const rarely = (arbitrary) => fc.oneof({ arbitrary: fc.constant(undefined), weight: 6 }, arbitrary);
const ourHeaders = fc.record({
  'threadkeep-thread': fc.oneof(fc.constantFrom('a', 'b', 'c'), rarely(strings.map(escaped))),
  'threadkeep-user': rarely(strings.map(escaped)),
  'threadkeep-history': rarely(fc.constantFrom('new', ' NEW', 'old')),
  'threadkeep-replay': rarely(fc.oneof(fc.constant('{"maxMessages":2}'), values().map(textOf).map(escaped))),
});

let database, provider, service, api;
beforeAll(async () => {
  [database, provider] = await Promise.all([emptyDatabase(), new Provider().start()]);
  service = await new Service({ ...database.settings, UPSTREAMS: `mock=${provider.url}` }).start();
});
beforeEach(async () => (api = await service.admin.newTeam()));
afterAll(async () => {
  await service.stop();
  provider.stop();
  await database.drop();
});

function post(path, body, headers = {}) {
  const given = Object.entries(headers).filter(([, value]) => value !== undefined);
  const all = { ...JSON_TYPE, 'threadkeep-key': api.key, ...Object.fromEntries(given) };
  return fetch(`${service.url}/gateway/mock${path}`, { method: 'POST', body, headers: all });
}

describe.each(Object.entries(ROUTES))('in %s', (format, [path, listField]) => {
  const words = wordsOf(format);
  const spoilt = (sound) => fc.oneof(sound.map(textOf), mutated(sound, words).map(textOf), garbled(sound.map(textOf)));
  const requests = histories(format).map((messages) => ({ model: 'm', [listField]: messages }));

  test(
    'a request is stored and relayed, or refused with a reason before the provider is called',
    async () => {
      let relayed = 0;
      const property = fc.asyncProperty(spoilt(requests), ourHeaders, async (body, headers) => {
        const callsBefore = provider.seen.length;
        const response = await post(path, body, headers);
        const answer = await response.json();
        expect(provider.seen.length - callsBefore).toBe(Number(response.ok));
        if (!response.ok) {
          expect([400, 409]).toContain(response.status);
          expect(answer.error?.message ?? answer.message).toBeTruthy();
          return;
        }
        relayed++;
        const stream = await api.get(`/v1/chat-objects/${response.headers.get('threadkeep-stream')}`);
        expect(stream.replySeq).not.toBeNull();
      });
      await fc.assert(property, httpRuns(0.5));
      expect(relayed).toBeGreaterThan(0);
    },
    TIMEOUT,
  );

  test(
    'whatever the provider answers reaches the caller unchanged, and leaves no reply running',
    async () => {
      const replies = histories(format).map((messages) => REPLIES[format].response(messages.slice(-1)));
      const [question] = (await api.post('/v1/replay', { ...chat(user('Q')), replay: { format } })).request[listField];
      const property = fc.asyncProperty(spoilt(replies), async (text) => {
        provider.next.push((response) => response.writeHead(200, JSON_TYPE).end(text));
        const response = await post(path, JSON.stringify({ model: 'm', [listField]: [question] }));
        expect(Buffer.from(await response.arrayBuffer())).toEqual(Buffer.from(text));
        const stream = await api.get(`/v1/chat-objects/${response.headers.get('threadkeep-stream')}`);
        expect(stream.status).not.toBe('running');
      });
      await fc.assert(property, httpRuns(0.25));
    },
    TIMEOUT,
  );
});
