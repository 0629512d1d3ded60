// Writes a format-free script of a conversation in each provider's format, without using the service's writers.
// A script is a list of {role, items}; an item is {text}, {image}, {pdf}, {thought, seal}, {call, name, args} or
// {result, name, text, error, image}.

const PDF = 'application/pdf';
const dataUrl = (type, data) => `data:${type};base64,${data}`;
const pick = (items, key) => items.filter((item) => key in item);
const isResult = (item) => 'result' in item;

/** For formats in which each result is a message of its own. */
function splitResults({ role, items }, result, rest) {
  const others = items.filter((item) => !isResult(item));
  return [
    ...items.filter(isResult).map(result),
    ...(others.length || !items.length ? [rest(role, others)].flat() : []),
  ];
}

function chatBlock({ text, image, pdf }) {
  if (image) return { type: 'image_url', image_url: { url: dataUrl('image/png', image) } };
  return pdf ? { type: 'file', file: { filename: 'a.pdf', file_data: dataUrl(PDF, pdf) } } : { type: 'text', text };
}

const openaiChat = (step) =>
  splitResults(
    step,
    ({ result, text }) => ({ role: 'tool', tool_call_id: result, content: text }),
    (role, items) => {
      const said = items.filter((item) => !('call' in item || 'thought' in item));
      const calls = pick(items, 'call').map(({ call, name, args }) => ({
        id: call,
        type: 'function',
        function: { name, arguments: args },
      }));
      const [thought] = pick(items, 'thought');
      return {
        role,
        content: said.length === 1 && 'text' in said[0] ? said[0].text : said.length ? said.map(chatBlock) : null,
        ...(thought && { reasoning_content: thought.thought }),
        ...(calls.length && { tool_calls: calls }),
      };
    },
  );

function responsesBlock({ text, image, pdf }) {
  if (image) return { type: 'input_image', image_url: dataUrl('image/png', image), detail: 'auto' };
  return pdf ? { type: 'input_file', filename: 'a.pdf', file_data: dataUrl(PDF, pdf) } : { type: 'input_text', text };
}

function responsesItem({ text, thought, seal, call, name, args }, id) {
  if (thought !== undefined) {
    return {
      type: 'reasoning',
      id: `rs_${id}`,
      summary: [{ type: 'summary_text', text: thought }],
      encrypted_content: seal || null,
    };
  }
  if (call !== undefined) return { type: 'function_call', id: `fc_${id}`, call_id: call, name, arguments: args };
  return {
    type: 'message',
    id: `msg_${id}`,
    role: 'assistant',
    status: 'completed',
    content: [{ type: 'output_text', text, annotations: [] }],
  };
}

const openaiResponses = (step) =>
  splitResults(
    step,
    ({ result, text, image }) => ({
      type: 'function_call_output',
      call_id: result,
      output: image ? [{ text }, { image }].map(responsesBlock) : text,
    }),
    (role, items) =>
      role === 'assistant'
        ? items.map((item, index) => responsesItem(item, `${step.key}_${index}`))
        : { role, content: items.map(responsesBlock) },
  );

function asObject(args) {
  try {
    return JSON.parse(args);
  } catch {
    return args;
  }
}

function anthropicBlock(item) {
  const { text, image, pdf, thought, seal, call, name, args, result, error } = item;
  const file = (type, media_type, data) => ({ type, source: { type: 'base64', media_type, data } });
  if (isResult(item)) {
    return {
      type: 'tool_result',
      tool_use_id: result,
      content: image ? [{ text }, { image }].map(anthropicBlock) : text,
      ...(error && { is_error: true }),
    };
  }
  if (call !== undefined) return { type: 'tool_use', id: call, name, input: asObject(args) };
  if (thought !== undefined) return { type: 'thinking', thinking: thought, signature: seal };
  return image ? file('image', 'image/png', image) : pdf ? file('document', PDF, pdf) : { type: 'text', text };
}

function geminiPart(item) {
  const { text, image, pdf, thought, seal, call, name, args, result, error } = item;
  if (isResult(item)) {
    const response = { [error ? 'error' : 'output']: text };
    return {
      functionResponse: {
        ...(result && { id: result }),
        name,
        response,
        ...(image && { parts: [geminiPart({ image })] }),
      },
    };
  }
  if (call !== undefined)
    return {
      functionCall: { ...(call && { id: call }), name, args: asObject(args) },
      ...(seal && { thoughtSignature: seal }),
    };
  if (thought !== undefined) return { text: thought, thought: true, ...(seal && { thoughtSignature: seal }) };
  return image || pdf ? { inlineData: { mimeType: image ? 'image/png' : PDF, data: image ?? pdf } } : { text };
}

function bedrockBlock(item) {
  const { text, image, pdf, thought, seal, call, name, args, result, error } = item;
  if (isResult(item)) {
    return {
      toolResult: {
        toolUseId: result,
        content: [{ text }, ...(image ? [bedrockBlock({ image })] : [])],
        ...(error && { status: 'error' }),
      },
    };
  }
  if (call !== undefined) return { toolUse: { toolUseId: call, name, input: asObject(args) } };
  if (thought !== undefined) return { reasoningContent: { reasoningText: { text: thought, signature: seal } } };
  if (image) return { image: { format: 'png', source: { bytes: image } } };
  return pdf ? { document: { format: 'pdf', name: pdf, source: { bytes: pdf } } } : { text };
}

function aiSdkPart({ text, image, pdf, thought, seal, call, name, args }) {
  if (call !== undefined) return { type: 'tool-call', toolCallId: call, toolName: name, input: asObject(args) };
  if (thought !== undefined)
    return { type: 'reasoning', text: thought, providerOptions: { anthropic: { signature: seal } } };
  return image || pdf
    ? { type: 'file', mediaType: image ? 'image/png' : PDF, data: image ?? pdf }
    : { type: 'text', text };
}

const aiSdk = (step) =>
  splitResults(
    step,
    ({ result, name, text, error }) => ({
      role: 'tool',
      content: [
        {
          type: 'tool-result',
          toolCallId: result,
          toolName: name,
          output: { type: error ? 'error-text' : 'text', value: text },
        },
      ],
    }),
    (role, items) => ({ role, content: role === 'system' ? items[0].text : items.map(aiSdkPart) }),
  );

function langchainBlock({ text, image, pdf, thought, seal }) {
  if (thought !== undefined) return { type: 'thinking', thinking: thought, signature: seal };
  return pdf ? { type: 'file', base64: pdf, mime_type: PDF } : chatBlock({ text, image });
}

const langchain = (step) =>
  splitResults(
    step,
    ({ result, text, error }) => ({
      type: 'tool',
      data: { content: text, tool_call_id: result, status: error ? 'error' : 'success' },
    }),
    (role, items) => {
      const content = items.filter((item) => !('call' in item)).map(langchainBlock);
      if (role !== 'assistant') return { type: role === 'user' ? 'human' : role, data: { content } };
      const calls = pick(items, 'call').map(({ call, name, args }) => ({ id: call, name, args: asObject(args) }));
      const isValid = ({ args }) => args.constructor === Object;
      const invalid_tool_calls = calls.filter((call) => !isValid(call));
      return { type: 'ai', data: { content, tool_calls: calls.filter(isValid), invalid_tool_calls } };
    },
  );

function uiPart({ text, image, pdf, thought, seal, call, name, args }) {
  if (call !== undefined)
    return { type: `tool-${name}`, toolCallId: call, state: 'input-available', input: asObject(args) };
  if (thought !== undefined)
    return { type: 'reasoning', text: thought, providerMetadata: { anthropic: { signature: seal } } };
  const mediaType = image ? 'image/png' : PDF;
  return image || pdf ? { type: 'file', mediaType, url: dataUrl(mediaType, image ?? pdf) } : { type: 'text', text };
}

/** A reply holds all its steps, and each result in its call's part. So a result without a call cannot be written. */
function uiMessages(script) {
  const messages = [];
  let lastStep = [];
  for (const { role, items } of script) {
    for (const { result, text, error } of items.filter(isResult)) {
      const called = lastStep.find(({ toolCallId, state }) => toolCallId === result && state === 'input-available');
      const outcome = error ? { state: 'output-error', errorText: text } : { state: 'output-available', output: text };
      Object.assign(called ?? {}, outcome);
    }
    const parts = items.filter((item) => !isResult(item)).map(uiPart);
    if (!parts.length) continue;
    if (role !== 'assistant' || messages.at(-1)?.role !== role)
      messages.push({ id: `m${messages.length}`, role, parts: [] });
    if (role === 'assistant') lastStep = parts;
    messages.at(-1).parts.push(...(role === 'assistant' ? [{ type: 'step-start' }] : []), ...parts);
  }
  return messages;
}

const WRITERS = {
  'openai-chat': openaiChat,
  'openai-responses': openaiResponses,
  anthropic: ({ role, items }) => ({ role, content: items.map(anthropicBlock) }),
  gemini: ({ role, items }) => ({ role: role === 'assistant' ? 'model' : role, parts: items.map(geminiPart) }),
  bedrock: ({ role, items }) => ({ role, content: items.map(bedrockBlock) }),
  'ai-sdk': aiSdk,
  langchain,
};

export const FORMATS = Object.keys(WRITERS);

/** UI messages are stored, but no request is written in them. */
export const SOURCES = [...FORMATS, 'ai-sdk-ui'];

export const render = (format, script) =>
  format === 'ai-sdk-ui' ? uiMessages(script) : script.flatMap(WRITERS[format]);

export const listOf = (request) => request.messages ?? request.input ?? request.contents;

export const systemOf = (request) => request.system ?? request.instructions ?? request.systemInstruction;
