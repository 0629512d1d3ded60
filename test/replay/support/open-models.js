// What open-weight models' templates and strict hosts refuse or drop, read from the request alone.
const speaks = ({ content }) => !!(typeof content === 'string' ? content.trim() : content?.length);
const callsOf = (message) => message.tool_calls ?? [];

const FAULTS = {
  'two calls in a message': (list) => list.some((message) => callsOf(message).length > 1),
  'text beside calls': (list) => list.some((message) => callsOf(message).length && speaks(message)),
  'no user first': (list) => list.find(({ role }) => role !== 'system')?.role !== 'user',
  'a later system message': (list) => list.slice(1).some(({ role }) => role === 'system'),
  'a system message': (list) => list.some(({ role }) => role === 'system'),
  'a system message in parts': (list) =>
    list[0].role === 'system' && Array.isArray(list[0].content) && list[0].content.length > 1,
  tools: (list) => list.some((message) => message.role === 'tool' || message.tool_calls),
  'turns out of order': (list) =>
    list
      .filter((message) => ['user', 'assistant'].includes(message.role) && !message.tool_calls)
      .some(({ role }, index) => role !== (index % 2 ? 'assistant' : 'user')),
  'a file': (list) => list.some(({ content }) => content?.some?.(({ type }) => type === 'file')),
  'an unknown field': (list) =>
    list.flatMap(Object.keys).some((key) => !['role', 'content', 'tool_calls', 'tool_call_id'].includes(key)),
};

const ONE_SYSTEM = ['a later system message', 'a system message in parts'];

const REFUSED = {
  'llama-3.3-70b-versatile': ['two calls in a message', 'text beside calls', 'no user first', 'an unknown field'],
  'gpt-oss:20b': ['two calls in a message', 'text beside calls', ...ONE_SYSTEM],
  'Qwen/Qwen3.5-4B': ['no user first', ...ONE_SYSTEM],
  'mistral-nemo:12b': ['turns out of order', 'text beside calls', 'a system message'],
  'ministral-3:8b': ['turns out of order', ...ONE_SYSTEM],
  'gemma3:12b': ['turns out of order', 'tools', ...ONE_SYSTEM],
  phi4: ['tools'],
  'moonshotai/kimi-k2-instruct': ['an unknown field'],
};

export const OPEN_MODELS = Object.keys(REFUSED);

export const templateFaultsOf = (model, { messages }) =>
  REFUSED[model] ? [...REFUSED[model], 'a file'].filter((fault) => FAULTS[fault](messages)) : [];
