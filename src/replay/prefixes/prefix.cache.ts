import { Injectable } from '@nestjs/common';
import type { LRUCache } from 'lru-cache';
import { ReplayCaches } from '../../history/log/replay-caches.js';
import type { History } from '../steps/step.js';
import { hasCacheMarkers, idsIn, isSeam, splitAt } from './seams.js';
import { writeOn, type Mended, type Written } from './written.js';

/** A request as written up to a seam. It is never changed in place, so requests can share it. */
interface Prefix {
  basis: string;
  /** The seam's index in the history, and its `seq`. */
  length: number;
  seq: number | null;
  ids: ReadonlySet<string>;
  written: Written;
}

export interface Slot {
  /** Names the thread and the replay's options. */
  key: string;
  /** Changes whenever the same messages would be mended in another way. */
  basis: string;
}

type Mend = (history: History) => Mended;

/** A prefix grows by this many messages at least, since each time its ids are copied. */
const MIN_GROWTH = 16;
/** About what an id or a repair takes in memory. */
const ENTRY_BYTES = 100;

/**
 * Keeps the start of a thread's last request as bytes, so that the next turn mends and writes only its end.
 * The answer is the same with it and without; wherever that is in doubt, the whole history is mended again.
 */
@Injectable()
export class PrefixCache {
  private readonly prefixes?: LRUCache<string, Prefix>;

  constructor(caches: ReplayCaches) {
    this.prefixes = caches.create(({ ids, written: { chunks, repairs } }: Prefix) =>
      chunks.reduce((sum, chunk) => sum + chunk.length, (ids.size + repairs.length) * ENTRY_BYTES),
    );
  }

  /** The whole request, and the last stretch of it that was mended. */
  write(slot: Slot | undefined, history: History, mend: Mend): { written: Written; end: Mended } {
    const known = slot && this.prefixes?.get(slot.key);
    const resumed = known && known.basis === slot.basis ? resume(known, history, mend) : undefined;
    const [prefix, mended] = resumed ? [known, resumed] : [undefined, mend(history)];
    const grown = slot && this.prefixes && grow(prefix, history, mended, slot.basis);
    if (!grown) return { written: writeOn(prefix?.written, mended), end: mended };
    this.prefixes?.set(slot.key, grown.prefix);
    return { written: writeOn(grown.prefix.written, grown.rest), end: grown.rest };
  }
}

/** Mends only what follows the prefix; undefined if that would not give what mending the whole gives. */
function resume({ length, seq, ids }: Prefix, history: History, mend: Mend): Mended | undefined {
  if (history[length]?.seq !== seq || !isSeam(history, length)) return undefined;
  const rest = history.slice(length);
  const repeatsAnId = (messages: History) => idsIn(messages).some((id) => ids.has(id));
  if (hasCacheMarkers(rest) || repeatsAnId(rest)) return undefined;
  const mended = mend(rest);
  return mended.history[0]?.seq === seq && !repeatsAnId(mended.history) ? mended : undefined;
}

/** Lengthens the prefix to the history's last seam. `mended` is all that follows the prefix. */
function grow(prefix: Prefix | undefined, history: History, mended: Mended, basis: string) {
  const from = prefix?.length ?? 0;
  let length = history.length;
  while (length >= from + MIN_GROWTH && !isSeam(history, length)) length--;
  const [seam, added] = [history[length], history.slice(from, length)];
  if (!seam || added.length < MIN_GROWTH || hasCacheMarkers(history.slice(from))) return undefined;
  const [front, rest] = splitAt(mended, seam) ?? [];
  if (!front || !rest) return undefined;
  const ids = new Set([...(prefix?.ids ?? []), ...idsIn(added), ...idsIn(front.history)]);
  return { prefix: { basis, length, seq: seam.seq, ids, written: writeOn(prefix?.written, front) }, rest };
}
