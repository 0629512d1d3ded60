// A seam is a user's message between two of the model's. The reply after it closes all earlier calls, so nothing that
// is appended later can change how the messages in front of it are mended, and the steps can start there.
// Only two things reach across a seam: an id that is used on both sides, and the limit on cache markers.
import { isBlank, isCall, isMedia, isResult, isText, type Message, type Part } from '../../formats/message.js';
import type { History } from '../steps/step.js';
import type { Mended } from './written.js';

const isWords = (part: Part) => isText(part) && !isBlank(part.text);

export function isSeam(history: History, at: number): boolean {
  const [before, message, after] = [history[at - 1], history[at], history[at + 1]];
  if (before?.role !== 'assistant' || message?.role !== 'user' || after?.role !== 'assistant') return false;
  return (
    before.parts.some(isWords) &&
    message.parts.every((part) => isWords(part) || isMedia(part)) &&
    after.parts.some((part) => isWords(part) || isCall(part))
  );
}

/** Undefined if the steps merged the seam with the message before it, put one between them, or left it out. */
export function splitAt(mended: Mended, seam: Message): [front: Mended, back: Mended] | undefined {
  const at = mended.history.findIndex(({ seq }) => seq === seam.seq);
  const before = mended.history[at - 1];
  if (before?.role !== 'assistant' || before.seq === null) return undefined;
  const side = (from: number, to: number, inFront: boolean): Mended => ({
    ...mended,
    history: mended.history.slice(from, to),
    entries: mended.entries.slice(from, to),
    repairs: mended.repairs.filter(({ seq }) => (seq ?? 0) < (seam.seq ?? 0) === inFront),
  });
  return [side(0, at, true), side(at, Infinity, false)];
}

/** The ids that must not come twice in a request. */
export function idsIn(history: History): string[] {
  const ids: string[] = [];
  for (const { item, parts } of history) {
    if (item?.id) ids.push(item.id);
    for (const part of parts) if (isCall(part) && part.id) ids.push(part.id);
  }
  return ids;
}

const isMarked = (part: Part): boolean => !!part.cache || (isResult(part) && part.content.some(isMarked));

/** The system prompt's markers always stay, so they do not count. */
export const hasCacheMarkers = (history: History): boolean =>
  history.some(({ kind, parts }) => kind !== 'prompt' && parts.some(isMarked));
