import { newTeam } from '../support/api.js';
import { assistant, call, chat, result, user } from '../support/chat.js';
import { replayOf, text, thinking, toolResult, toolUse } from './support/posted.js';

const sealsIn = ({ request }) => JSON.stringify(request).match(/SEAL\d*/g) ?? [];

describe('Claude', () => {
  const claude = (...messages) => ({ format: 'anthropic', model: 'claude-opus-4-5', messages });
  const reply = (n) => assistant([thinking(`SEAL${n}`), text(`A${n}`)]);

  test('thinking crosses to Bedrock whole, even when empty or redacted', async () => {
    const blocks = [
      { type: 'thinking', thinking: '', signature: 'S' },
      { type: 'redacted_thinking', data: 'D' },
      text('A'),
    ];
    const { list, thinking: mode } = await replayOf('anthropic', [user('Q'), assistant(blocks), user('Q2')], {
      format: 'bedrock',
    });
    expect(list[1].content).toEqual([
      { reasoningContent: { reasoningText: { text: '', signature: 'S' } } },
      { reasoningContent: { redactedContent: 'D' } },
      { text: 'A' },
    ]);
    expect(mode).toBe('on');
  });

  test('another vendor’s thinking in the same format goes back only to that vendor', async () => {
    const to = (model) => replayOf('anthropic', [user('Q'), reply(1), user('Q2')], { model }, { model: 'glm-4.7' });
    expect(sealsIn(await to('glm-5'))).toEqual(['SEAL1']);
    expect((await to('claude-opus-5')).list[1]).toEqual(assistant([text('A1')]));
  });

  test('a reply cut off while thinking is left out, but thinking stored as a row of its own is joined', async () => {
    expect((await replayOf('anthropic', [user('Q'), assistant([thinking('S')]), user('Q2')])).list).toEqual([
      user('Q'),
      user('Q2'),
    ]);
    expect(
      (await replayOf('anthropic', [user('Q'), assistant([thinking('SEAL1')]), assistant([text('A1')])])).list[1],
    ).toEqual(reply(1));
  });

  test('the mode follows the first message of the open tool loop', async () => {
    const step = (id, ...first) => [assistant([...first, toolUse(id)]), user([toolResult(id, 'R')])];
    const modeOf = async (...messages) => (await replayOf('anthropic', [user('Q'), ...messages])).thinking;
    expect(await modeOf(...step('a', thinking('S')), ...step('b'))).toBe('on');
    expect(await modeOf(reply(1), user('Q2'), ...step('a'))).toBe('off');
    expect(await modeOf(...step('a'), assistant('A'), user('Q2'))).toBe('any');
  });

  test.each([
    ['a new system prompt', (api, id) => api.append(id, { format: 'anthropic', system: 'New' })],
    ['a deletion', (api, id) => api.ok('DELETE', `/v1/threads/${id}/messages/2`)],
    ['a compaction', (api, id) => api.post(`/v1/threads/${id}/compactions`, { throughSeq: 2, summary: 'S' })],
  ])('%s ends the thinking before it, not the thinking after it', async (_, edit) => {
    const api = await newTeam();
    const id = await api.thread({ system: 'Old', ...claude(user('Q0'), user('Q1'), reply(1), user('Q2')) });
    expect(sealsIn(await api.replay(id, { format: 'anthropic' }))).toEqual(['SEAL1']);
    await edit(api, id);
    await api.append(id, claude(reply(2), user('Q3')));
    expect(sealsIn(await api.replay(id, { format: 'anthropic' }))).toEqual(['SEAL2']);
  });

  test.each([{ maxMessages: 12 }, { maxTokens: 200 }])(
    'under %j, thinking is sent exactly while the history it was made on stands',
    async (budget) => {
      const api = await newTeam();
      const madeOn = new Map();
      let dropped = 0;
      for (let n = 0; n < 30; n++) {
        const { request } = await api.post('/v1/turns', { threadId: 't', ...claude(user(`Q${n}`)), replay: budget });
        const start = request.messages[0].content;
        const standing = [...madeOn].filter(([, then]) => then === start).map(([seal]) => seal);
        expect(sealsIn({ request })).toEqual(standing);
        dropped += request.messages.filter(({ role }) => role === 'assistant').length - standing.length;
        madeOn.set(`SEAL${n}`, start);
        await api.append('t', claude(reply(n)));
      }
      expect(dropped).toBeGreaterThan(0);
    },
  );
});

describe('Gemini', () => {
  const history = [user('Q'), assistant(null, call('a'), call('b')), result('a', '1'), result('b', '2')];
  const signatures = async (model) =>
    (await replayOf('openai-chat', history, { format: 'gemini', model })).list[1].parts.map(
      (part) => part.thoughtSignature,
    );

  test('the first call of a step gets the placeholder from version 3 on', async () => {
    expect(await signatures(undefined)).toEqual(['skip_thought_signature_validator', undefined]);
    expect(await signatures('gemini-2.5-pro')).toEqual([undefined, undefined]);
  });

  test('a signature crosses to Gemini’s OpenAI endpoint, and to no other model there', async () => {
    const contents = [
      { role: 'user', parts: [{ text: 'Q' }] },
      { role: 'model', parts: [{ function_call: { id: 'a', name: 'track' }, thought_signature: 'SEAL' }] },
    ];
    const to = (model) => replayOf('gemini', contents, { format: 'openai-chat', model }, { model: 'gemini-3-pro' });
    expect((await to('gemini-3-flash')).list[1].tool_calls[0].extra_content).toEqual({
      google: { thought_signature: 'SEAL' },
    });
    expect(sealsIn(await to('gpt-5'))).toEqual([]);
  });
});

describe('Responses', () => {
  const reasoning = (encrypted_content) => ({ type: 'reasoning', id: 'rs_1', summary: [], encrypted_content });
  const message = {
    type: 'message',
    id: 'msg_1',
    role: 'assistant',
    content: [{ type: 'output_text', text: 'A', annotations: [] }],
  };
  const anonymous = { ...message, id: undefined };
  const listOf = async (items, options, more) =>
    (await replayOf('openai-responses', [user('Q'), ...items], options, more)).list.slice(1);

  test('without its encrypted form, a reasoning item goes, and what it led to loses its id', async () => {
    expect(await listOf([reasoning(null), { type: 'web_search_call', id: 'ws_1' }, message])).toEqual([anonymous]);
  });

  test('a reasoning item goes when what it led to is missing or was rebuilt', async () => {
    expect(await listOf([reasoning('SEAL'), user('Q2')])).toEqual([user('Q2')]);
    expect(await listOf([reasoning('SEAL'), assistant('A')])).toEqual([assistant('A')]);
  });

  test('it goes back to its family, and on Bedrock only to its model', async () => {
    const items = [reasoning('SEAL'), message];
    expect(await listOf(items, { model: 'gpt-5.5' }, { model: 'o3' })).toEqual(items);
    expect(await listOf(items, { model: 'grok-4' }, { model: 'o3' })).toEqual([anonymous]);
    expect(await listOf(items, { model: 'openai.gpt-5.6' }, { model: 'openai.gpt-5.5' })).toEqual([anonymous]);
  });

  test('an item loses its id once its reasoning item is deleted', async () => {
    const api = await newTeam();
    const id = await api.thread({ format: 'openai-responses', ...chat(user('Q'), reasoning('SEAL'), message) });
    await api.ok('DELETE', `/v1/threads/${id}/messages/2`);
    expect((await api.replay(id, { format: 'openai-responses' })).request.input).toEqual([user('Q'), anonymous]);
  });
});

test('DeepSeek and Kimi get reasoning_content on calls that lack it, and keep their own', async () => {
  const history = [user('Q'), { ...assistant(null, call('a')), reasoning_content: 'Mine' }, result('a', 'R')];
  const to = async (model) =>
    (await replayOf('openai-chat', history, { model }, { model: 'deepseek-reasoner' })).list[1].reasoning_content;
  expect([await to('deepseek-v4'), await to('kimi-k2-thinking'), await to('gpt-5')]).toEqual(['Mine', ' ', undefined]);
});

test('Nova Pro gets no past reasoning, not even its own', async () => {
  const history = [
    user([{ text: 'Q' }]),
    assistant([{ reasoningContent: { reasoningText: { text: 'Hmm' } } }, { text: 'A' }]),
  ];
  expect((await replayOf('bedrock', history, {}, { model: 'amazon.nova-pro-v1:0' })).list[1]).toEqual(
    assistant([{ text: 'A' }]),
  );
});
