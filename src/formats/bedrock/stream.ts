import { asObject, asObjects, asString, type Json, type JsonObject } from '../../json/json.js';
import { base64OfBytes } from '../media.js';
import { errorText, extend, finishedInput, RAN_OUT, Slots } from '../streaming.js';
import type { Assembly } from '../wire-format.js';

/** A block under way: its start event, and the deltas joined so far. */
interface Slot {
  start: JsonObject;
  joined: JsonObject;
  redacted: Buffer[];
  citations: Json[];
  results: Json[];
}

export const nameEvent = (name: string, event: JsonObject): JsonObject =>
  name === 'message' || name in event ? event : { [name]: event };

export function assemble(events: readonly JsonObject[]): Assembly {
  const slots = new Slots<Slot>(() => ({ start: {}, joined: {}, redacted: [], citations: [], results: [] }));
  const response: JsonObject = {};
  let error: string | undefined;
  for (const event of events) {
    const [start, delta] = [asObject(event.contentBlockStart), asObject(event.contentBlockDelta)];
    if (start.start) slots.at(start.contentBlockIndex).start = asObject(start.start);
    if (delta.delta) applyDelta(slots.at(delta.contentBlockIndex), asObject(delta.delta));
    if (event.messageStop) response.stopReason = asObject(event.messageStop).stopReason ?? null;
    if (event.metadata) response.usage = asObject(event.metadata).usage;
    const failure = Object.keys(event).find((key) => /Exception$|^error$/.test(key) && event[key]);
    if (failure) error = errorText(event[failure]);
  }
  const cutOff = RAN_OUT.includes(response.stopReason);
  const content = slots.inOrder().flatMap((slot, index, all) => finish(slot, cutOff && index === all.length - 1));
  response.output = { message: { role: 'assistant', content } };
  return { response, error, ending: 'stopReason' in response ? 'whole' : 'cut' };
}

function applyDelta(slot: Slot, delta: JsonObject): void {
  const reasoning = asObject(delta.reasoningContent);
  extend(slot.joined, 'text', delta.text);
  extend(slot.joined, 'input', asObject(delta.toolUse).input);
  extend(slot.joined, 'thinking', reasoning.text);
  extend(slot.joined, 'signature', reasoning.signature);
  const redacted = asString(reasoning.redactedContent) ?? base64OfBytes(reasoning.redactedContent);
  if (redacted) slot.redacted.push(Buffer.from(redacted, 'base64'));
  if (delta.citation) slot.citations.push(delta.citation);
  slot.results.push(...asObjects(delta.toolResult));
}

function finish({ start, joined, redacted, citations, results }: Slot, atTheLimit: boolean): JsonObject[] {
  const { text, thinking, signature } = joined;
  if (start.toolUse) {
    const input = finishedInput(asString(joined.input) ?? '', atTheLimit);
    return input === undefined ? [] : [{ toolUse: { ...asObject(start.toolUse), input } }];
  }
  if (start.toolResult) return [{ toolResult: { ...asObject(start.toolResult), content: results } }];
  if (redacted.length) return [{ reasoningContent: { redactedContent: Buffer.concat(redacted).toString('base64') } }];
  if (thinking || signature) return [{ reasoningContent: { reasoningText: { text: thinking ?? '', signature } } }];
  if (citations.length) return [{ citationsContent: { content: [{ text: text ?? '' }], citations } }];
  return text ? [{ text }] : [];
}
