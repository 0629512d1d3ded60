import { hasMedia } from '../../formats/media.js';
import type { Message, Readings } from '../../formats/message.js';
import { readStored } from '../../formats/read.js';
import { FORMATS } from '../../formats/registry.js';
import { estimateTokens } from '../../formats/tokens.js';
import type { LogRow } from '../messages/message.entity.js';

/** A stored row as the repair steps see it: one message, or one for each of its pieces. */
export function neutralOf(
  row: LogRow,
  readings: Readings = readStored(row.format, row.body, row.isPrompt, row.media),
): Message[] {
  const whole = readings.length === 1;
  const { replaysAs } = FORMATS[row.format];
  // Every field is always set, so that all messages have one shape and the steps stay fast.
  return readings.map((reading, index) => ({
    seq: row.seq,
    role: reading.role,
    parts: reading.parts,
    format: replaysAs ?? row.format,
    model: row.model ?? undefined,
    text: whole && !replaysAs ? row.body : undefined,
    continues: index > 0,
    hasMedia: hasMedia(reading.parts),
    storedLength: index ? 0 : row.body.length,
    tokens: whole ? row.tokens : estimateTokens(reading.parts),
    kind: row.isPrompt ? 'prompt' : undefined,
    opensTurn: (row.opensTurn && !index) || reading.opensTurn,
    listed: reading.listed,
    envelope: reading.envelope,
    item: reading.item,
    fault: reading.fault,
    extras: reading.extras,
  }));
}

export function neutralsOf(rows: readonly LogRow[]): Message[] {
  const messages: Message[] = [];
  for (const row of rows) for (const piece of neutralOf(row)) messages.push(piece);
  return messages;
}
