import { asObject, asObjects, asString, omit, withoutNulls, type JsonObject } from '../../json/json.js';
import { errorText, extend, finishedInput, RAN_OUT, Slots } from '../streaming.js';
import type { Assembly } from '../wire-format.js';

interface Slot {
  block: JsonObject;
  input: string;
}

export function assemble(events: readonly JsonObject[]): Assembly {
  const slots = new Slots<Slot>(() => ({ block: {}, input: '' }));
  let message: JsonObject = {};
  let ending: Assembly['ending'] = 'cut';
  let error: string | undefined;
  for (const event of events) {
    switch (event.type) {
      case 'message_start':
        message = asObject(event.message);
        break;
      case 'content_block_start':
        slots.at(event.index).block = { ...asObject(event.content_block) };
        break;
      case 'content_block_delta':
        applyDelta(slots.at(event.index), asObject(event.delta));
        break;
      case 'message_delta': {
        const usage = { ...asObject(message.usage), ...withoutNulls(asObject(event.usage)) };
        message = { ...message, ...asObject(event.delta), usage };
        break;
      }
      case 'message_stop':
        ending = 'whole';
        break;
      case 'error':
        error = errorText(event.error);
    }
  }
  const cutOff = RAN_OUT.includes(message.stop_reason);
  const streamed = slots.inOrder().flatMap((slot, index, all) => finish(slot, cutOff && index === all.length - 1));
  const content = streamed.length ? streamed : asObjects(message.content);
  return { response: { ...message, role: 'assistant', content }, ending, error };
}

function applyDelta(slot: Slot, delta: JsonObject): void {
  const { block } = slot;
  switch (delta.type) {
    case 'text_delta':
      block.type ??= 'text';
      return extend(block, 'text', delta.text);
    case 'thinking_delta':
      return extend(block, 'thinking', delta.thinking);
    case 'signature_delta':
      return extend(block, 'signature', delta.signature);
    case 'input_json_delta':
      slot.input += asString(delta.partial_json) ?? '';
      return;
    case 'citations_delta':
      block.citations = [...asObjects(block.citations), delta.citation];
      return;
    default:
      for (const [key, value] of Object.entries(omit(delta, 'type'))) extend(block, key, value);
  }
}

/** A call that the token limit cut off has no input that could be sent back, so it is left out. */
function finish({ block, input }: Slot, atTheLimit: boolean): JsonObject[] {
  if (!block.type) return [];
  if (!input && !(atTheLimit && block.input)) return [block];
  const parsed = finishedInput(input, atTheLimit);
  return parsed === undefined ? [] : [{ ...block, input: parsed }];
}
