// ShareGPT's `conversations`, a list of `{from, value}`, as Chat Completions messages.
import { asText, expectString, FormatError, readEach } from '../../formats/reading.js';
import { tryParse } from '../../json/exact.js';
import { asObjects, omit, type Json, type JsonObject } from '../../json/json.js';

const SPEAKERS = new Map(
  Object.entries({
    system: ['system'],
    user: ['human', 'user'],
    assistant: ['gpt', 'chatgpt', 'assistant', 'model', 'bard', 'bing'],
    call: ['function_call'],
    result: ['observation', 'tool', 'function_response'],
  }).flatMap(([kind, names]) => names.map((name) => [name, kind])),
);

/** One message for each turn, and the names of the turns' other fields. */
export function fromShareGpt(turns: Json): { messages: JsonObject[]; unread: string[] } {
  const unread = new Set<string>();
  // ShareGPT has no ids: results answer the latest calls, in order.
  let unanswered: Json[] = [];
  let callCount = 0;

  const messages = readEach(turns, '', (turn): JsonObject => {
    // Some data sets have the key, but ordinary messages under it.
    if ('role' in turn) return turn;
    for (const field of Object.keys(omit(turn, 'from', 'value'))) unread.add(field);
    const kind = SPEAKERS.get(expectString(turn, 'from').trim().toLowerCase());
    if (!kind) throw new FormatError('.from', `must be one of ${[...SPEAKERS.keys()].join(', ')}`, 'invalid_role');
    const content = expectString(turn, 'value');

    if (kind === 'result') {
      const id = unanswered.shift();
      // A result without a call would be left out of replays, so it is kept as text.
      return id ? { role: 'tool', tool_call_id: id, content } : { role: 'user', content };
    }
    const functions = kind === 'call' ? functionsIn(content) : [];
    const calls = functions.map((called) => ({ id: `call_${++callCount}`, type: 'function', function: called }));
    unanswered = calls.map(({ id }) => id);
    if (calls.length) return { role: 'assistant', content: null, tool_calls: calls };
    return { role: kind === 'call' ? 'assistant' : kind, content };
  });
  return { messages, unread: [...unread] };
}

/** None, unless the text is `{name, arguments}` or a list of those. */
function functionsIn(text: string): JsonObject[] {
  const listed = [tryParse(text)].flat();
  const named = asObjects(listed).filter(({ name }) => typeof name === 'string');
  if (named.length < listed.length) return [];
  return named.map((call) => ({ name: call.name, arguments: asText(call.arguments ?? {}) }));
}
