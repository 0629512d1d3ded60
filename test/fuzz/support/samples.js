// Sound input in each format, for the fuzzers to spoil.
import fc from 'fast-check';
import fs from 'node:fs';
import { render } from '../../replay/support/render.js';
import { brokenScripts, soundScripts } from '../../replay/support/scripts.js';
import { call, chunk } from '../../support/chat.js';
import { strings } from './junk.js';

export const histories = (format) =>
  fc.oneof(soundScripts, brokenScripts).map((script) => render(format, script.slice(0, 6)));

/** The names that a format's code looks for. With them, a change can reach branches that no sample does. */
export function wordsOf(format) {
  const folder = `src/formats/${format}`;
  const source = fs.readdirSync(folder).map((file) => fs.readFileSync(`${folder}/${file}`, 'utf8'));
  const words = new Set(source.join().match(/(?<=')[\w.-]+(?=')|(?<=\w\.)[a-z]\w+\b(?!\()/g));
  return fc.oneof({ arbitrary: fc.noBias(fc.constantFrom(...words)), weight: 4 }, strings);
}

const delta = (index, delta) => ({ type: 'content_block_delta', index, delta });
const start = (index, content_block) => ({ type: 'content_block_start', index, content_block });
const converse = (contentBlockIndex, delta) => ({ contentBlockDelta: { contentBlockIndex, delta } });
const candidate = (parts, finishReason) => ({ candidates: [{ content: { role: 'model', parts }, finishReason }] });
const added = (output_index, item) => ({ type: 'response.output_item.added', output_index, item });
const done = (output_index, item) => ({ type: 'response.output_item.done', output_index, item });
const SAID = { type: 'message', role: 'assistant', content: [{ type: 'output_text', text: 'Hi' }] };
const CALLED = { type: 'function_call', call_id: 'a', name: 'track', arguments: '{}' };

/** `events` is a whole stream, and `response` wraps assistant messages as the provider would. */
export const REPLIES = {
  'openai-chat': {
    events: [
      chunk({ role: 'assistant', reasoning_details: [{ index: 0, type: 'reasoning.text', text: 'Hmm' }] }),
      chunk({
        content: 'Hi',
        refusal: null,
        annotations: [{ type: 'url_citation' }],
        audio: { id: 'a', data: 'QQ==' },
      }),
      chunk({ tool_calls: [{ index: 0, ...call('a', '{"n"') }] }),
      chunk({ tool_calls: [{ index: 0, function: { arguments: ':1}' } }] }, 'tool_calls'),
      { choices: [], usage: { prompt_tokens: 1, completion_tokens: 2 } },
    ],
    response: ([message]) => ({
      model: 'm',
      choices: [{ message, finish_reason: 'stop' }],
      usage: { prompt_tokens: 1 },
    }),
  },
  'openai-responses': {
    events: [
      { type: 'response.created', response: { model: 'm', output: [] } },
      added(0, { ...SAID, content: [] }),
      { type: 'response.output_text.delta', output_index: 0, content_index: 0, delta: 'Hi' },
      done(0, SAID),
      done(1, CALLED),
      {
        type: 'response.completed',
        response: { status: 'completed', output: [SAID, CALLED], usage: { input_tokens: 1 } },
      },
    ],
    response: (output) => ({ model: 'm', status: 'completed', output, usage: { input_tokens: 1 } }),
  },
  anthropic: {
    events: [
      { type: 'message_start', message: { role: 'assistant', model: 'm', content: [], usage: { input_tokens: 1 } } },
      start(0, { type: 'thinking', thinking: 'Hmm' }),
      delta(0, { type: 'signature_delta', signature: 'SEAL' }),
      start(1, { type: 'text', text: '' }),
      delta(1, { type: 'text_delta', text: 'Hi' }),
      delta(1, { type: 'citations_delta', citation: { cited_text: 'Hi' } }),
      start(2, { type: 'tool_use', id: 'a', name: 'track', input: {} }),
      delta(2, { type: 'input_json_delta', partial_json: '{"n":1}' }),
      { type: 'message_delta', delta: { stop_reason: 'tool_use' }, usage: { output_tokens: 2 } },
      { type: 'message_stop' },
    ],
    response: ([message]) => ({
      type: 'message',
      model: 'm',
      ...message,
      stop_reason: 'end_turn',
      usage: { input_tokens: 1 },
    }),
  },
  gemini: {
    events: [
      { ...candidate([{ text: 'Hmm', thought: true }, { text: 'H' }]), modelVersion: 'm' },
      candidate([{ text: 'i' }, { functionCall: { name: 'track', args: { n: 1 } }, thoughtSignature: 'SEAL' }]),
      { ...candidate([{ text: '' }], 'STOP'), usageMetadata: { promptTokenCount: 1 } },
    ],
    response: ([content]) => ({
      candidates: [{ content, finishReason: 'STOP' }],
      usageMetadata: { promptTokenCount: 1 },
    }),
  },
  bedrock: {
    events: [
      { messageStart: { role: 'assistant' } },
      converse(0, { reasoningContent: { redactedContent: { 0: 1, 1: 2 } } }),
      converse(1, { text: 'Hi' }),
      converse(1, { citation: { title: 'T' } }),
      { contentBlockStart: { contentBlockIndex: 2, start: { toolUse: { toolUseId: 'a', name: 'track' } } } },
      converse(2, { toolUse: { input: '{"n":1}' } }),
      { messageStop: { stopReason: 'tool_use' } },
      { metadata: { usage: { inputTokens: 1 } } },
    ],
    response: ([message]) => ({ output: { message }, stopReason: 'end_turn', usage: { inputTokens: 1 } }),
  },
  'ai-sdk': {
    events: [
      { type: 'reasoning-delta', id: '0', text: 'Hmm', providerMetadata: { anthropic: { signature: 'SEAL' } } },
      { type: 'text-start', id: '1' },
      { type: 'text-delta', id: '1', text: 'Hi' },
      { type: 'tool-call', toolCallId: 'a', toolName: 'track', input: { n: 1 } },
      { type: 'tool-result', toolCallId: 'a', toolName: 'track', output: { at: 'Leeds' } },
      { type: 'finish-step', response: { modelId: 'm' } },
      { type: 'finish', finishReason: 'stop', totalUsage: { inputTokens: 1 } },
    ],
    response: (messages) => ({ modelId: 'm', messages, finishReason: 'stop', usage: { inputTokens: 1 } }),
  },
  'ai-sdk-ui': {
    events: [
      { type: 'start', messageId: 'm', messageMetadata: { a: { b: 1 } } },
      { type: 'start-step' },
      { type: 'text-start', id: '1' },
      { type: 'text-delta', id: '1', delta: 'Hi' },
      { type: 'tool-input-available', toolCallId: 'a', toolName: 'track', input: { n: 1 } },
      { type: 'tool-approval-request', toolCallId: 'a', approvalId: 'ask' },
      { type: 'tool-output-available', toolCallId: 'a', output: { at: 'Leeds' } },
      { type: 'data-card', id: 'c', data: 1 },
      { type: 'finish', finishReason: 'stop' },
    ],
    response: ([responseMessage]) => ({ responseMessage, finishReason: 'stop' }),
  },
  langchain: {
    events: [
      { content: [{ type: 'thinking', thinking: 'Hmm', signature: 'SEAL', index: 0 }] },
      { content: 'Hi', tool_call_chunks: [{ id: 'a', name: 'track', args: '{"n"', index: 0 }] },
      { tool_call_chunks: [{ args: ':1}', index: 0 }], usage_metadata: { input_tokens: 1 } },
    ].map((data) => ({ type: 'AIMessageChunk', data })),
    response: ([row]) => row,
  },
};
