// Says why a provider would refuse a request. It reads the wire format itself, and shares no code with the service.
import { listOf } from './render.js';

const list = (content) => (typeof content === 'string' ? [{ type: 'text', text: content }] : (content ?? []));
const plain = (block) => (typeof block.text === 'string' ? { is: 'text', text: block.text } : { is: 'media', block });
const call = (id, name, args, seal) => ({ is: 'call', id, name, args, seal });
const result = (id, content, error, name) => ({ is: 'result', id, content, error, name });
const thought = (seal) => ({ is: 'thought', seal });

const PIECES = {
  'openai-chat': (m) =>
    m.role === 'tool'
      ? [result(m.tool_call_id, list(m.content).map(plain))]
      : [
          ...list(m.content).map(plain),
          ...(m.tool_calls ?? []).map((c) => call(c.id, c.function.name, c.function.arguments, c.extra_content)),
        ],
  'openai-responses': (m) =>
    ({
      function_call: () => [call(m.call_id, m.name, m.arguments)],
      function_call_output: () => [result(m.call_id, list(m.output).map(plain))],
      reasoning: () => [thought(m.encrypted_content)],
    })[m.type]?.() ?? list(m.content).map(plain),
  anthropic: (m) =>
    list(m.content).map((b) => {
      if (b.type === 'tool_result') return result(b.tool_use_id, list(b.content).map(plain), b.is_error);
      return b.type === 'tool_use'
        ? call(b.id, b.name, b.input)
        : b.type === 'thinking'
          ? thought(b.signature)
          : plain(b);
    }),
  gemini: (m) =>
    m.parts.map(({ functionCall: c, functionResponse: r, ...part }) => {
      if (r)
        return {
          ...result(
            r.id,
            [{ is: 'text', text: JSON.stringify(r.response) }, ...list(r.parts).map(plain)],
            false,
            r.name,
          ),
          args: r.response,
        };
      return c
        ? call(c.id, c.name, c.args, part.thoughtSignature)
        : part.thought
          ? thought(part.thoughtSignature)
          : plain(part);
    }),
  bedrock: (m) =>
    m.content.map(({ toolUse: c, toolResult: r, reasoningContent, ...block }) => {
      if (r) return result(r.toolUseId, r.content.map(plain), r.status === 'error');
      return c
        ? call(c.toolUseId, c.name, c.input)
        : reasoningContent
          ? thought(reasoningContent.reasoningText.signature)
          : plain(block);
    }),
  'ai-sdk': (m) =>
    list(m.content).map((b) => {
      if (b.type === 'tool-result') return result(b.toolCallId, list(b.output.value).map(plain), false, b.toolName);
      if (b.type === 'reasoning') return thought(b.providerOptions?.anthropic?.signature);
      return b.type === 'tool-call' ? call(b.toolCallId, b.toolName, b.input) : plain(b);
    }),
  langchain: ({ type, data }) =>
    type === 'tool'
      ? [result(data.tool_call_id, list(data.content).map(plain), data.status === 'error')]
      : [
          ...list(data.content || []).map((b) => (b.type === 'thinking' ? thought(b.signature) : plain(b))),
          ...[...(data.tool_calls ?? []), ...(data.invalid_tool_calls ?? [])].map((c) => call(c.id, c.name, c.args)),
        ],
};

const LANGCHAIN_ROLES = { system: 'system', human: 'user', ai: 'assistant', tool: 'tool' };

const sideOf = ({ role, type }) =>
  role === 'system'
    ? 'system'
    : role === 'assistant' || role === 'model' || (!role && !type.endsWith('_output'))
      ? 'model'
      : 'user';

export const messagesOf = (format, request) =>
  listOf(request).map((raw) => ({
    raw,
    side: sideOf(format === 'langchain' ? { role: LANGCHAIN_ROLES[raw.type] } : raw),
    pieces: PIECES[format](raw),
  }));

const those = (is, { pieces } = { pieces: [] }) => pieces.filter((piece) => piece.is === is);

function turnsOf(messages) {
  const turns = [];
  for (const message of messages) {
    if (turns.at(-1)?.side !== message.side) turns.push({ side: message.side, pieces: [], messages: [] });
    turns.at(-1).pieces.push(...message.pieces);
    turns.at(-1).messages.push(message);
  }
  return turns;
}

/** Each call with the result that the provider would take for its answer. */
export function exchangesOf(format, request) {
  const turns = turnsOf(messagesOf(format, request));
  return turns.flatMap((turn, index) => {
    const results = those('result', turns[index + 1]);
    return those('call', turn).map((made) => {
      const at = results.findIndex(({ id, name }) => (id && made.id ? id === made.id : name === made.name));
      return { call: made, result: at < 0 ? undefined : results.splice(at, 1)[0] };
    });
  });
}

const isRecord = (value) => value?.constructor === Object;
const distinct = (values) => new Set(values).size === values.length;

export function faultsOf(format, model, request) {
  const messages = messagesOf(format, request);
  const turns = turnsOf(messages);
  const whole = { pieces: messages.flatMap(({ pieces }) => pieces) };
  const [calls, results] = [those('call', whole), those('result', whole)];
  const ids = calls.map(({ id }) => id);
  const spoken = messages.filter(({ side }) => side !== 'system');
  const is = (...formats) => formats.includes(format);
  const [claude, mistral, gemini3] = [/claude/, /mistral/, /gemini-3/].map((family) => family.test(model));
  const blocks = is('anthropic', 'bedrock');
  const alternates = is('bedrock') || /sonar/.test(model);

  const rules = {
    'a message': messages.length > 0,
    'whole characters': !/\\ud[89a-f]/.test(JSON.stringify(request)),
    'each call answered':
      exchangesOf(format, request).every((exchange) => exchange.result) && calls.length === results.length,
    'results first': turns.every((turn) =>
      turn.pieces.slice(0, those('result', turn).length).every((piece) => piece.is === 'result'),
    ),
    'no empty message': messages.every(({ pieces }) => pieces.length),
    'ids differ in a turn': turns.every((turn) => distinct(those('call', turn).flatMap(({ id }) => id ?? []))),
    'ids differ in the request': !(blocks || claude || mistral || is('openai-responses')) || distinct(ids),
    'id length':
      is('gemini') || ids.every((id) => id?.length > 0 && (is('ai-sdk') || id.length <= (is('openai-chat') ? 40 : 64))),
    'id characters': !(blocks || claude) || ids.every((id) => /^[\w-]+$/.test(id)),
    'nine-character ids': !mistral || ids.every((id) => /^[a-z0-9]{9}$/i.test(id)),
    'tool names': calls.every(({ name }) => (is('anthropic', 'gemini', 'ai-sdk') ? name : /^[\w-]{1,64}$/.test(name))),
    'argument types': calls.every(({ args }) =>
      is('openai-chat', 'openai-responses') ? typeof args === 'string' : isRecord(args),
    ),
    'user first': !(blocks || alternates || claude || is('gemini')) || spoken[0]?.side === 'user',
    'no system role':
      is('openai-chat', 'openai-responses') ||
      (is('langchain') && (!claude || turns.slice(1).every(({ side }) => side !== 'system'))) ||
      spoken.length === messages.length,
    'no blank text':
      !(blocks || claude) || those('text', whole).every(({ text }) => text.trim() || (!text && is('openai-chat'))),
    'errors are text': results.every(
      ({ error, content }) => !error || (content.length && content.every(({ text }) => text?.trim())),
    ),
    alternation:
      !alternates ||
      spoken.every(
        ({ raw, side }, at) =>
          side !== spoken[at - 1]?.side || (raw.role === 'tool' && spoken[at - 1].raw.role === 'tool'),
      ),
    'calls in one message':
      is('openai-responses', 'anthropic', 'ai-sdk') ||
      turns.every((turn) => turn.messages.slice(0, -1).every((m) => !those('call', m).length)),
    'text before calls':
      !blocks || messages.every(({ pieces }) => !/call text/.test(pieces.map((piece) => piece.is).join(' '))),
    'thinking is signed': !(claude || is('openai-responses')) || those('thought', whole).every(({ seal }) => seal),
    'thinking leads somewhere':
      !(claude || is('openai-responses')) || turns.every(({ pieces }) => pieces.at(-1)?.is !== 'thought'),
    'chat results are text':
      !is('openai-chat') || results.every(({ content }) => content.every((piece) => piece.is === 'text')),
    'gemini turns':
      !is('gemini') ||
      turns.every((turn) =>
        those('call', turn).length
          ? turn.messages.length === 1
          : !those('result', turn).length ||
            (those('result', turn.messages[0]).length === those('result', turn).length &&
              !those('text', turn.messages[0]).length),
      ),
    'gemini signatures':
      !gemini3 ||
      turns.every((turn) =>
        those('call', turn)
          .slice(0, 1)
          .every(({ seal }) => seal),
      ),
    'item ids differ': distinct(messages.flatMap(({ raw }) => raw.id ?? [])),
    'reasoning has its item': messages.every(({ raw }, at) => raw.type !== 'reasoning' || messages[at + 1]?.raw.id),
    reasoning_content:
      !/reasoner/.test(model) ||
      messages.every(({ raw }) => !raw.tool_calls || typeof raw.reasoning_content === 'string'),
    'system after user':
      !mistral ||
      messages.every(
        ({ side }, at) => side !== 'system' || !at || ['user', 'system'].includes(messages[at - 1].raw.role),
      ),
    'results alone':
      !/llama/.test(model) || messages.every((m) => [0, m.pieces.length].includes(those('result', m).length)),
    'documents have text':
      !is('bedrock') ||
      messages.every((m) => !m.pieces.some(({ block }) => block?.document) || those('text', m).length),
  };
  return Object.keys(rules).filter((rule) => !rules[rule]);
}
