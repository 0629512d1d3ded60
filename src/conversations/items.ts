// Shows a thread's messages, whatever their format, as the items of OpenAI's Conversations API.
import { ID_PREFIXES } from '../formats/openai-responses/reader.js';
import { targetOf } from '../formats/target.js';
import { neutralOf } from '../history/log/neutral.js';
import type { LogRow } from '../history/messages/message.entity.js';
import { parseExact } from '../json/exact.js';
import { asObject, asObjects, asString, type JsonObject } from '../json/json.js';
import { carryMessage } from '../replay/steps/carry-content.js';

export type Item = JsonObject & { id: string };

const RESPONSES = { ...targetOf('openai-responses'), report: () => undefined };
const MADE_ID = /^[a-z]+_tk(\d{1,10})(?:_\d+)?$/;
const HAS_STATUS = /^(message|function_call|function_call_output)$/;

/** An item that came without an id is named after its message's `seq`. */
export const seqOfMadeId = (id: string): number | undefined => Number(MADE_ID.exec(id)?.[1]) || undefined;

/** A system prompt is `instructions`, not an item. A message of another format may be several items, or none. */
export function itemsOf(row: LogRow): Item[] {
  if (row.isPrompt) return [];
  const items = row.format === 'openai-responses' ? [asObject(parseExact(row.body))] : convert(row);
  return items.map((item, index) => complete(item, index ? `${row.seq}_${index}` : `${row.seq}`));
}

function convert(row: LogRow): JsonObject[] {
  return neutralOf(row)
    .flatMap((piece) => carryMessage(piece, RESPONSES) ?? [])
    .flatMap((message) => {
      const parts = message.parts
        .filter((part) => part.kind !== 'thinking')
        // Gemini's calls may have no id, and are matched by name.
        .map((part) => (part.kind === 'call' || part.kind === 'result' ? { ...part, id: part.id ?? part.name } : part));
      const role = message.role === 'tool' ? 'user' : message.role;
      return asObjects(RESPONSES.format.write({ ...message, role, parts }, RESPONSES.rules));
    });
}

/** Adds what OpenAI fills in for an item that was sent in short form. */
function complete(item: JsonObject, place: string): Item {
  const type = asString(item.type) ?? (item.role ? 'message' : 'item_reference');
  const text = type === 'message' ? asString(item.content) : undefined;
  const part =
    item.role === 'assistant' ? { type: 'output_text', text, annotations: [] } : { type: 'input_text', text };
  const id = asString(item.id);
  return {
    ...item,
    // An item that was listed and then added again still bears the id of its first place.
    id: id && !MADE_ID.test(id) ? id : `${ID_PREFIXES.get(type) ?? 'item'}_tk${place}`,
    type,
    status: item.status ?? (HAS_STATUS.test(type) ? 'completed' : undefined),
    content: text === undefined ? item.content : [part],
  };
}
