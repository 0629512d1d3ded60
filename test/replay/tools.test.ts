import { assistant, call, result, user } from '../support/chat.js';
import { replayOf, text, toolResult, toolUse } from './support/posted.js';

const chat = (messages, options) => replayOf('openai-chat', messages, options);
const interrupted = (id) => result(id, expect.stringMatching(/interrupted.*outcome is unknown/));

test('a crash before the result: the call is answered, and listed as pending under its stored id', async () => {
  const { list, repairs, pendingToolCalls } = await chat([
    user('Q'),
    assistant(null, call('a', { n: 1 })),
    user('Hello?'),
  ]);
  expect(list).toEqual([user('Q'), assistant(null, call('a', { n: 1 })), interrupted('a'), user('Hello?')]);
  expect(repairs).toMatchObject([{ code: 'result_added', seq: 2 }]);
  expect(pendingToolCalls).toEqual([{ id: 'a', name: 'track', arguments: { n: 1 } }]);
});

test('a result that comes after the model has spoken again is left out, as is a second one', async () => {
  const history = [
    user('Q'),
    assistant(null, call('a'), call('b')),
    result('b', '1'),
    result('b', '2'),
    assistant('Sorry'),
    result('a', 'late'),
  ];
  const { list, codes, pendingToolCalls } = await chat(history);
  expect(list).toEqual([...history.slice(0, 3), interrupted('a'), assistant('Sorry')]);
  expect([codes, pendingToolCalls]).toEqual([['result_added', 'orphan_result_dropped', 'orphan_result_dropped'], []]);
});

test('a retry after a crash pairs the reused id with the newer call', async () => {
  const history = [
    user('Q'),
    assistant(null, call('0', { try: 1 })),
    user('Again'),
    assistant(null, call('0', { try: 2 })),
    result('0', 'R'),
  ];
  expect((await chat(history)).list).toEqual(history.toSpliced(2, 0, interrupted('0')));
});

test('calls and results that were stored as each tool finished all find each other', async () => {
  const [a, b, c] = ['a', 'b', 'c'].map((id) => result(id, id));
  const { list } = await chat([
    user('Q'),
    assistant('On it', call('a')),
    assistant(null, call('b')),
    a,
    assistant(null, call('c')),
    b,
    c,
  ]);
  expect(list).toEqual([user('Q'), assistant('On it', call('a'), call('b')), a, b, assistant(null, call('c')), c]);
});

test('Gemini calls without ids pair by name and order, and get ids elsewhere', async () => {
  const ask = (city) => ({ functionCall: { name: 'weather', args: { city } } });
  const answer = (output) => ({ functionResponse: { name: 'weather', response: { output } } });
  const contents = [
    { role: 'user', parts: [{ text: 'Q' }] },
    { role: 'model', parts: [ask('Oslo'), ask('Rome')] },
    { role: 'user', parts: [answer('cold'), answer('warm')] },
  ];
  const [, { tool_calls: calls }, ...results] = (await replayOf('gemini', contents, { format: 'openai-chat' })).list;
  expect(results).toEqual([result(calls[0].id, 'cold'), result(calls[1].id, 'warm')]);
  expect(calls[0].id).not.toBe(calls[1].id);
});

test('early Gemini gets no ids, so results stand in the order of their calls', async () => {
  const history = [user('Q'), assistant(null, call('a'), call('b')), result('b', 'second'), result('a', 'first')];
  const { list } = await chat(history, { format: 'gemini', model: 'gemini-2.5-flash' });
  expect(list[2].parts).toEqual(
    ['first', 'second'].map((output) => ({ functionResponse: { name: 'track', response: { output } } })),
  );
});

test('broken arguments are kept as text, and wrapped only where an object is needed', async () => {
  const history = [user('Q'), assistant(null, call('a', '{"path":"do')), result('a', 'R')];
  expect((await chat(history, { model: 'gpt-5' })).codes).toEqual([]);
  expect((await chat(history, { model: 'qwen3' })).list[1]).toEqual(
    assistant(null, call('a', { input: '{"path":"do' })),
  );
  expect((await chat(history, { format: 'anthropic' })).list[1].content).toEqual([
    toolUse('a', { input: '{"path":"do' }),
  ]);
});

test("a host's blank function_call and audio are neither a call nor sent on", async () => {
  const said = { role: 'assistant', content: 'On its way.' };
  const blanks = { function_call: { name: '', arguments: '' }, audio: { id: '', data: '', expires_at: 0 } };
  const [before, after] = ['Where is it?', 'Thanks'].map((content) => ({ role: 'user', content }));
  const { list, codes } = await replayOf('openai-chat', [before, { ...said, ...blanks }, after]);
  expect([list, codes]).toEqual([[before, said, after], ['message_tidied']]);
});

test('the old function_call form replays as it is, and converts', async () => {
  const history = [
    user('Q'),
    { role: 'assistant', content: null, function_call: { name: 'track', arguments: '{}' } },
    { role: 'function', name: 'track', content: 'R' },
  ];
  expect(await chat(history)).toMatchObject({ list: history, codes: [] });
  const { list } = await chat(history, { format: 'anthropic' });
  expect(list[2].content).toEqual([toolResult(list[1].content[0].id, 'R')]);
});

test('a tool’s return value that was never made text is sent as JSON', async () => {
  const { list, codes } = await chat([user('Q'), assistant(null, call('a')), result('a', [{ type: 'parcel', kg: 2 }])]);
  expect([list[2], codes]).toEqual([result('a', '[{"type":"parcel","kg":2}]'), ['message_tidied']]);
});

test('a long result is cut to the limit, mark included, between characters', async () => {
  const { list, codes } = await chat([user('Q'), assistant(null, call('a')), result('a', '😀'.repeat(500))], {
    maxToolResultChars: 101,
  });
  expect([list[2].content, codes]).toEqual([`${'😀'.repeat(35)}\n[cut: 1000 characters in all]`, ['result_shortened']]);
});

describe('Responses', () => {
  const responses = (items, options) => replayOf('openai-responses', [user('Q'), ...items], options);

  test('an unanswered custom call gets a custom output, and an unanswered computer call is left out', async () => {
    const custom = { type: 'custom_tool_call', call_id: 'a', name: 'sql', input: 'SELECT 1' };
    const { list } = await responses([custom, { type: 'computer_call', call_id: 'b', id: 'cu_1', action: {} }]);
    expect(list).toEqual([
      user('Q'),
      custom,
      { type: 'custom_tool_call_output', call_id: 'a', output: expect.stringMatching(/interrupted/) },
    ]);
  });

  test('built-in tools replay to their own format only', async () => {
    const items = [
      { type: 'web_search_call', id: 'ws_1' },
      { type: 'shell_call', call_id: 'a' },
      { type: 'shell_call_output', call_id: 'a', output: [] },
      assistant('A'),
    ];
    expect((await responses(items)).codes).toEqual([]);
    expect(await responses(items, { format: 'openai-chat' })).toMatchObject({
      list: [user('Q'), assistant('A')],
      codes: Array(3).fill('block_dropped'),
    });
  });
});

describe('Anthropic’s server tools', () => {
  const search = { type: 'server_tool_use', id: 's', name: 'web_search', input: {} };
  const found = { type: 'web_search_tool_result', tool_use_id: 's', content: [] };
  const codesOf = async (...messages) => (await replayOf('anthropic', [user('Q'), ...messages])).codes;

  test('may wait across a tool result', async () => {
    expect(
      await codesOf(
        assistant([search, toolUse('a')]),
        user([toolResult('a', 'R')]),
        assistant([found, text('A')]),
        user('Q2'),
      ),
    ).toEqual([]);
  });

  test('are left out when one half is missing', async () => {
    expect(await codesOf(assistant([text('A'), search]), user('Q2'))).toEqual(['server_tool_dropped']);
    expect(await codesOf(assistant([found, text('A')]), user('Q2'))).toEqual(['server_tool_dropped']);
  });
});
