// Short ways to write openai-chat messages.
export const system = (content) => ({ role: 'system', content });
export const user = (content) => ({ role: 'user', content });
export const assistant = (content, ...calls) => ({
  role: 'assistant',
  content,
  ...(calls.length && { tool_calls: calls }),
});
export const call = (id, args = {}, name = 'track') => ({
  id,
  type: 'function',
  function: { name, arguments: typeof args === 'string' ? args : JSON.stringify(args) },
});
export const result = (id, content) => ({ role: 'tool', tool_call_id: id, content });

/** The body of an append. */
export const chat = (...messages) => ({ messages });

/** One event of a streamed reply. */
export const chunk = (delta, finish_reason = null) => ({
  model: 'gpt-5',
  choices: [{ index: 0, delta, finish_reason }],
});

export const range = (length) => Array.from({ length }, (_, index) => index);
