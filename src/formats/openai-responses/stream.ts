import { asObject, asObjects, type JsonObject } from '../../json/json.js';
import { errorText, extend, Slots } from '../streaming.js';
import type { Assembly } from '../wire-format.js';

type Slot = {
  /** From the item's `done` event; what `added` holds may be partial. */
  done?: JsonObject;
  text?: string;
};

export function assemble(events: readonly JsonObject[]): Assembly {
  const slots = new Slots<Slot>(() => ({}));
  let response: JsonObject = {};
  let ending: Assembly['ending'] = 'cut';
  let error: string | undefined;
  for (const event of events) {
    if (event.response) response = asObject(event.response);
    switch (event.type) {
      case 'response.output_text.delta':
        extend(slots.at(event.output_index), 'text', event.delta);
        break;
      case 'response.output_item.done':
        slots.at(event.output_index).done = asObject(event.item);
        break;
      case 'response.completed':
      case 'response.incomplete':
        ending = 'whole';
        break;
      case 'response.failed':
        error = errorText(response.error ?? 'the response failed');
        break;
      case 'error':
        error = errorText(event.error ?? event);
    }
  }
  // The closing event repeats the whole output, except at hosts that leave it empty.
  const closing = ending === 'whole' ? asObjects(response.output) : [];
  const streamed = slots.inOrder().flatMap(({ done, text }) => (done ? [done] : text ? [textItem(text)] : []));
  const output = closing.length >= streamed.length ? closing.map((item) => withSeal(item, streamed)) : streamed;
  return { response: { ...response, output: output.filter((item) => !isUnfinishedCall(item)) }, ending, error };
}

const isUnfinishedCall = ({ call_id, status }: JsonObject) => !!call_id && status === 'incomplete';

const textItem = (text: string): JsonObject => ({ role: 'assistant', content: text });

/** Some hosts send encrypted reasoning in the item's own event only. */
function withSeal(item: JsonObject, streamed: JsonObject[]): JsonObject {
  if (item.type !== 'reasoning' || item.encrypted_content) return item;
  return streamed.find((other) => other.id === item.id && other.encrypted_content) ?? item;
}
