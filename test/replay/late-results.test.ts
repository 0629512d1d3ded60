// Results whose call is not an ordinary one in the same turn.
import { newTeam } from '../support/api.js';
import { assistant, user } from '../support/chat.js';
import { faultsOf } from './support/judge.js';
import { replayOf, toolResult, toolUse } from './support/posted.js';

const output = (id, words) => ({ type: 'function_call_output', call_id: id, output: words });
const asyncCall = { type: 'function_call', call_id: 'a', name: 'build', arguments: '{}', async: true };
const status = (state, words) => user([toolResult('a', words, { status: state })]);

const HISTORIES = {
  'a reference': ['openai-responses', [user('Go'), { type: 'item_reference', id: 'fc_1' }, output('a', 'Built')]],
  'a call of an unknown type': [
    'openai-responses',
    [user('Go'), { type: 'robot_call', id: 'rc_1', call_id: 'a' }, output('a', 'Built')],
  ],
  'an async call': [
    'openai-responses',
    [user('Go'), asyncCall, assistant('Started'), user('Well?'), assistant('Soon'), output('a', 'Built')],
  ],
  'an async call, in the next step': [
    'openai-responses',
    [
      user('Go'),
      asyncCall,
      { ...asyncCall, call_id: 'b', async: false },
      output('b', 'Fine'),
      { ...asyncCall, call_id: 'c', async: false },
      output('c', 'Fine'),
      output('a', 'Built'),
    ],
  ],
  'a running call': [
    'anthropic',
    [
      user('Go'),
      assistant([toolUse('a')]),
      status('running', 'Queued'),
      assistant('Soon'),
      status('completed', 'Built'),
    ],
  ],
};

describe.each(Object.entries(HISTORIES))('the result of %s', (_, [format, messages]) => {
  test('goes back to its own format as it was stored', async () => {
    const { list, codes } = await replayOf(format, messages);
    expect([list, codes]).toEqual([messages, []]);
  });

  test.each(['openai-chat', 'gemini', 'bedrock'])('reaches %s as text at the end', async (target) => {
    const { request, list, codes } = await replayOf(format, messages, { format: target });
    expect(faultsOf(target, undefined, request)).toEqual([]);
    expect(JSON.stringify(list.at(-1))).toContain('Result of the tool call \\"a\\":\\nBuilt');
    expect(codes).toContain('result_as_text');
  });

  test('is not dropped for good', async () => {
    const api = await newTeam();
    const id = await api.thread({ format, messages });
    expect(await api.post(`/v1/threads/${id}/drop-unpaired-tool-results`)).toEqual({ removed: 0 });
  });
});

test('an async call waits in its own format, and is said to be running in another', async () => {
  const waiting = [user('Go'), asyncCall, assistant('Started'), user('Well?')];
  expect((await replayOf('openai-responses', waiting)).list).toEqual(waiting);
  const { list } = await replayOf('openai-responses', waiting, { format: 'openai-chat' });
  expect(list[2]).toMatchObject({ role: 'tool', content: expect.stringContaining('running') });
});

test('a call takes one late result, a reference vouches for one, and a reference to a message for none', async () => {
  const orphansIn = async (...messages) =>
    (await replayOf('openai-responses', [user('Go'), ...messages])).repairs.map(({ code, seq }) => [code, seq]);
  const results = [output('a', 'First'), output('a', 'Second')];
  expect(await orphansIn(asyncCall, assistant('Hm'), user('So?'), assistant('Hm'), ...results)).toEqual([
    ['orphan_result_dropped', 7],
  ]);
  expect(await orphansIn({ id: 'fc_1' }, ...results)).toEqual([['orphan_result_dropped', 4]]);
  expect(await orphansIn({ id: 'fc_1' }, user('So?'), assistant('Hm'), results[0])).toEqual([
    ['orphan_result_dropped', 5],
  ]);
  expect(await orphansIn({ id: 'msg_1' }, results[0])).toEqual([['orphan_result_dropped', 3]]);
});

test('a result goes as text once its hidden call has had to be left out', async () => {
  const unsealed = { type: 'reasoning', id: 'rs_1', summary: [] };
  const hidden = { type: 'robot_call', id: 'rc_1', call_id: 'a' };
  const { list } = await replayOf('openai-responses', [user('Go'), unsealed, hidden, output('a', 'Built')]);
  expect(list).toEqual([user('Go'), user('Result of the tool call "a":\nBuilt')]);
});

test.each([
  ['names its id in a block that we cannot read', 'anthropic', [assistant([{ type: 'robot', job: { id: 'a' } }])], 0],
  ['has its call in a message of the wrong role', 'anthropic', [user([toolUse('a')])], 0],
  ['was summed up by the provider', 'openai-responses', [{ type: 'compaction', encrypted_content: 'x' }], 0],
  ['names only other ids', 'anthropic', [assistant([{ type: 'robot', job: { id: 'b' } }])], 1],
])('the drop job, for a result whose thread %s', async (_, format, messages, removed) => {
  const api = await newTeam();
  const id = await api.thread(
    { format, messages },
    { messages: [{ role: 'tool', tool_call_id: 'a', content: 'Built' }] },
  );
  expect(await api.post(`/v1/threads/${id}/drop-unpaired-tool-results`)).toEqual({ removed });
});

test('the drop job still takes an orphan that came before a reference', async () => {
  const api = await newTeam();
  const id = await api.thread({
    format: 'openai-responses',
    messages: [output('a', 'Lost'), { id: 'fc_1' }, output('b', 'Built')],
  });
  await api.post(`/v1/threads/${id}/drop-unpaired-tool-results`);
  expect((await api.messages(id)).map(({ seq }) => seq)).toEqual([2, 3]);
});
