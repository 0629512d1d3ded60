// Why a message is not in the request that the replay made.
import type { Message, Part, Repair } from '../answers.js';

const NEVER_SENT: Partial<Record<Message['standing'], string>> = {
  compacted: 'compacted',
  replaced: 'a later prompt replaced it',
  'set-aside': 'in a branch',
};

/** The repair that leaves out one part of each kind. */
const DROPS: Partial<Record<Part['kind'], string>> = {
  text: 'empty_dropped',
  thinking: 'thinking_dropped',
  call: 'call_dropped',
  result: 'orphan_result_dropped',
  opaque: 'block_dropped',
};

/** `own` are the repairs at this message, and `windowed` is the one at a window's first message. */
export function omissionOf({ seq, standing, parts }: Message, own: Repair[], windowed?: Repair): string | undefined {
  const times = (wanted?: string) => own.filter(({ code }) => code === wanted).length;
  if (standing in NEVER_SENT) return NEVER_SENT[standing];
  if (standing === 'if-it-fits' && windowed && isBefore(seq, windowed)) return 'outside the window';
  if (times('superseded')) return 'superseded';
  const kinds = [...Map.groupBy(parts, ({ kind }) => kind)];
  const isEmptied = parts.length
    ? kinds.every(([kind, { length }]) => times(DROPS[kind]) >= length)
    : times('empty_dropped');
  return isEmptied ? 'repairs left nothing of it' : undefined;
}

/** A window that begins inside an exchange also takes the message that opened it, and its repair names that one. */
function isBefore(seq: number, windowed: Repair): boolean {
  const [, opener] = /except message (\d+)/.exec(windowed.detail) ?? [];
  return seq < (windowed.seq ?? Infinity) && seq !== Number(opener);
}
