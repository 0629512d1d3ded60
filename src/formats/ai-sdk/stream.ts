// Builds the messages of a `streamText` call from the parts of its `fullStream`.
import { asObject, asString, type Json, type JsonObject } from '../../json/json.js';
import { errorText, extend } from '../streaming.js';
import type { Assembly } from '../wire-format.js';

export function assemble(events: readonly JsonObject[]): Assembly {
  const messages: { role: string; content: JsonObject[] }[] = [];
  const open = new Map<string, JsonObject>();
  const result: JsonObject = {};
  let error: string | undefined;

  const add = (role: string, part: JsonObject) => {
    if (messages.at(-1)?.role !== role) messages.push({ role, content: [] });
    messages.at(-1)?.content.push(part);
    return part;
  };

  for (const event of events) {
    const { toolCallId, toolName, providerExecuted, providerMetadata: providerOptions } = event;
    const [, streamed, phase] = /^(text|reasoning)-(start|delta|end)$/.exec(asString(event.type) ?? '') ?? [];
    if (streamed) {
      const key = `${streamed} ${asString(event.id)}`;
      const part = (phase !== 'start' && open.get(key)) || add('assistant', { type: streamed, text: '' });
      open.set(key, part);
      extend(part, 'text', event.text ?? event.delta);
      part.providerOptions = providerOptions ?? part.providerOptions;
    } else if (event.type === 'tool-call') {
      add('assistant', {
        type: event.type,
        toolCallId,
        toolName,
        input: event.input,
        providerExecuted,
        providerOptions,
      });
    } else if ((event.type === 'tool-result' && !event.preliminary) || event.type === 'tool-error') {
      add(providerExecuted ? 'assistant' : 'tool', {
        type: 'tool-result',
        toolCallId,
        toolName,
        output: outputOf(event),
      });
    } else if (event.type === 'finish-step') result.modelId = asObject(event.response).modelId;
    else if (event.type === 'finish')
      Object.assign(result, { finishReason: event.finishReason ?? null, usage: event.totalUsage });
    else if (event.type === 'error') error = errorText(event.error ?? event.errorText);
  }
  return { response: { ...result, messages }, error, ending: 'finishReason' in result ? 'whole' : 'cut' };
}

function outputOf({ type, output, error }: JsonObject): Json {
  if (type === 'tool-error') return { type: 'error-text', value: errorText(error) };
  return { type: typeof output === 'string' ? 'text' : 'json', value: output ?? null };
}
