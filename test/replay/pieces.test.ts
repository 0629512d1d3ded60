// A reader may give several neutral messages for one stored one. Here, Anthropic's reader is made to.
import { jest } from '@jest/globals';
import { anthropic } from '../../src/formats/anthropic/index.js';
import { assistant, range, user } from '../support/chat.js';
import { logOf, run } from './support/pipeline.js';
import { toolResult, toolUse } from './support/posted.js';

const { read } = anthropic;
jest.spyOn(anthropic, 'read').mockImplementation((message) => message.steps?.map(read) ?? read(message));

const loop = (n) => ({
  steps: [assistant([toolUse(`c${n}`)]), user([toolResult(`c${n}`, 'Done')]), assistant(`Answer ${n}`)],
});
const history = (exchanges) => ({
  format: 'anthropic',
  messages: range(exchanges).flatMap((n) => [user(`Question ${n}`), loop(n)]),
});
const roles = ({ request }) => request.messages.map(({ role }) => role).join(' ');

test('each piece is sent as a message, under the one seq', async () => {
  const answer = run(await logOf(history(1)), { format: 'openai-chat' });
  expect([roles(answer), answer.lastSeq, answer.repairs]).toEqual(['user assistant tool assistant', 2, []]);
});

test('a window counts stored messages, and never cuts inside one', async () => {
  const log = await logOf(history(3));
  expect(roles(run(log, { format: 'openai-chat', maxMessages: 2 }))).toBe('user assistant tool assistant');
  const { estimatedTokens } = run(await logOf(history(1)), { format: 'openai-chat' });
  expect(run(log, { format: 'openai-chat', maxTokens: estimatedTokens - 1 })).toBeUndefined();
});

test('the prefix cache gives the same request', async () => {
  for (const exchanges of range(12)) {
    const log = await logOf(history(exchanges + 4));
    expect(run({ ...log, threadPk: 1 }, { format: 'gemini' })).toEqual(run(log, { format: 'gemini' }));
  }
});
