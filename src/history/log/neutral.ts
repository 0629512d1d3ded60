import type { Message, Reading } from '../../formats/message.js';
import { readStored } from '../../formats/read.js';
import type { LogRow } from '../messages/messages.repository.js';

/** A stored row as the repair steps see it. */
export function neutralOf(row: LogRow, reading: Reading = readStored(row.format, row.body, row.isPrompt)): Message {
  // Every field is always set, so that all messages have one shape and the steps stay fast.
  return {
    seq: row.seq,
    role: reading.role,
    parts: reading.parts,
    format: row.format,
    model: row.model ?? undefined,
    text: row.body,
    tokens: row.tokens,
    kind: row.isPrompt ? 'prompt' : undefined,
    opensTurn: row.opensTurn || reading.opensTurn,
    envelope: reading.envelope,
    item: reading.item,
    fault: reading.fault,
    extras: reading.extras,
  };
}
