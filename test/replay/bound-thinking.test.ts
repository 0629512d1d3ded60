// Claude refuses thinking unless all before it is just as it was when the thinking was made.
import fc from 'fast-check';
import { newTeam } from '../support/api.js';
import { assistant, range, user } from '../support/chat.js';
import { text, thinking, toolResult, toolUse } from './support/posted.js';

const CLAUDE = { format: 'anthropic', model: 'claude-opus-5' };
const words = (count) => ' word'.repeat(count);
const seals = ({ request }) => request.messages.flatMap(({ content }) => content[0].signature ?? []);

let api;
beforeAll(async () => (api = await newTeam()));

/** A chat that fails the test if a replay holds thinking behind anything but the messages that it was made on. */
class Chat {
  madeOn = new Map();

  static async begin(options, ...messages) {
    const id = await api.thread(...messages.map((message) => ({ ...CLAUDE, messages: [message] })));
    return Object.assign(new Chat(), { id, options });
  }

  async turn(message) {
    const replay = await api.post('/v1/turns', {
      threadId: this.id,
      ...CLAUDE,
      messages: [message],
      replay: this.options,
    });
    const { messages } = replay.request;
    messages.forEach(({ content: [{ signature }] }, index) => {
      if (signature) expect(messages.slice(0, index)).toEqual(this.madeOn.get(signature));
    });
    return replay;
  }

  replyTo({ request }, block = text('Answer')) {
    const seal = `SEAL${this.madeOn.size}`;
    this.madeOn.set(seal, request.messages);
    return assistant([thinking(seal), block]);
  }

  async answer(replay, block) {
    await api.append(this.id, { ...CLAUDE, messages: [this.replyTo(replay, block)], madeOnRevision: replay.revision });
  }

  post = (action, body) => api.post(`/v1/threads/${this.id}/${action}`, body);
}

test('in a window that the results of crashed calls push over its budget', async () => {
  const turns = fc.record({ length: fc.nat(12), crashes: fc.constantFrom(false, false, false, true) });
  let kept = 0;
  const check = async (script) => {
    const chat = await Chat.begin({ maxTokens: 300 });
    for (const [n, { length, crashes }] of script.entries()) {
      const replay = await chat.turn(user(`Q${n}${words(length)}`));
      expect(replay.estimatedTokens).toBeLessThanOrEqual(300);
      if (replay.repairs.some(({ code }) => code === 'windowed')) kept += seals(replay).length;
      await chat.answer(replay, crashes ? toolUse(`c${n}`) : undefined);
    }
  };
  const scripts = fc.noBias(fc.array(turns, { minLength: 30, maxLength: 30 }));
  await fc.assert(fc.asyncProperty(scripts, check), {
    seed: Number(process.env.SEED ?? 1),
    numRuns: 6,
    endOnFailure: true,
  });
  expect(kept).toBeGreaterThan(20);
});

test('a window is found even where repairs are larger than the messages', async () => {
  const messages = range(40).flatMap((n) => [user(`Q${n}`), assistant(range(3).map((m) => toolUse(`c${n}-${m}`)))]);
  const { estimatedTokens, request } = await api.post('/v1/replay', {
    ...CLAUDE,
    messages,
    replay: { maxTokens: 1000 },
  });
  expect(estimatedTokens).toBeLessThanOrEqual(1000);
  expect(request.messages.slice(-3, -1)).toEqual(messages.slice(-2));
});

test.each(range(3))('in a window, after unpaired results are dropped behind turn 1%i', async (extra) => {
  const chat = await Chat.begin({ maxMessages: 12 }, ...['a', 'b'].map((id) => user([toolResult(id)])));
  for (const n of range(18)) {
    await chat.answer(await chat.turn(user(`Q${n}`)));
    if (n === 10 + extra) expect(await chat.post('drop-unpaired-tool-results')).toEqual({ removed: 2 });
  }
});

describe('when a summary comes while the model is answering', () => {
  let chat, asked;
  const summarise = () => chat.post('compactions', { throughSeq: 2, summary: 'So far' });
  beforeEach(async () => {
    chat = await Chat.begin({});
    await chat.answer(await chat.turn(user('Q1')));
    asked = await chat.turn(user('Q2'));
  });
  afterEach(async () => {
    const next = await chat.turn(user('Q3'));
    expect(seals(next)).toEqual([]);
    await chat.answer(next);
    expect(seals(await chat.turn(user('Q4')))).toEqual(['SEAL2']);
  });

  test('an append names the revision that it was made on', async () => {
    await summarise();
    await chat.answer(asked);
  });

  test('a chat object knows it', async () => {
    const { streamId } = await api.post('/v1/sessions/s/chat-objects', { threadId: chat.id, ...CLAUDE });
    await summarise();
    await api.post(`/v1/chat-objects/${streamId}/complete`, { response: chat.replyTo(asked) });
  });
});
