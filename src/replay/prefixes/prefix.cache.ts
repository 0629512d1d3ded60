import { Injectable } from '@nestjs/common';
import type { LRUCache } from 'lru-cache';
import { ReplayCaches } from '../../history/log/replay-caches.js';
import { mend, NOTHING_CARRIED, type Carried, type Mended, type Setting } from '../mend.js';
import type { History } from '../steps/step.js';
import { writeOn, type Written } from '../write-request.js';
import { canCutAt, cutAt, cutHolds, type Cut } from './cuts.js';

/** A request as written up to a cut. It is never changed in place, so requests can share it. */
interface Prefix {
  basis: string;
  /** The index in the history, and the `seq`, of the message after the cut. */
  length: number;
  seq: number | null;
  carried: Carried;
  written: Written;
}

export interface Slot {
  /** Names the thread and the replay's options. */
  key: string;
  /** Changes whenever the same messages would be mended in another way. */
  basis: string;
}

type Request = Written & Pick<Mended, 'pending'>;

/** A prefix grows by this many messages at least, since each time what the steps carry is copied. */
const MIN_GROWTH = 16;
/** About what a repair takes in memory, or what is carried for a message. */
const ENTRY_BYTES = 100;

/**
 * Keeps the start of a thread's last request as bytes, so that the next turn mends and writes only its end.
 * The answer is the same with it and without; wherever that is in doubt, the whole history is mended again.
 */
@Injectable()
export class PrefixCache {
  private readonly prefixes?: LRUCache<string, Prefix>;

  constructor(caches: ReplayCaches) {
    this.prefixes = caches.create(({ length, written: { chunks, repairs } }: Prefix) =>
      chunks.reduce((sum, chunk) => sum + chunk.length, (length + repairs.length) * ENTRY_BYTES),
    );
  }

  /** Mends and writes a history. Without a slot, nothing is looked up or kept. */
  write(slot: Slot | undefined, history: History, setting: Setting): Request {
    const { prefix, mended } = this.resume(slot, history, setting) ?? { mended: mend(history, setting) };
    const { pending } = mended;
    const found = slot && this.prefixes && latestCut(mended, prefix?.carried ?? NOTHING_CARRIED, setting);
    if (!found) return { ...writeOn(prefix?.written, mended, setting), pending };

    const { at, front, rest, carried } = found;
    const length = (prefix?.length ?? 0) + at;
    const written = writeOn(prefix?.written, front, setting);
    this.prefixes?.set(slot.key, { basis: slot.basis, length, seq: history[length]?.seq ?? null, carried, written });
    return { ...writeOn(written, rest, setting), pending };
  }

  /** Mends only what follows the slot's prefix, if there is one that still holds. */
  private resume(slot: Slot | undefined, history: History, setting: Setting) {
    const prefix = slot && this.prefixes?.get(slot.key);
    if (!prefix || prefix.basis !== slot.basis || history[prefix.length]?.seq !== prefix.seq) return undefined;
    const mended = mend(history.slice(prefix.length), setting, prefix.carried);
    return cutHolds(mended, prefix.seq, prefix.carried, setting) ? { prefix, mended } : undefined;
  }
}

/** Tries the last place for a cut, then places ever further back. */
function latestCut(mended: Mended, carried: Carried, setting: Setting): (Cut & { at: number }) | undefined {
  const [given = []] = mended.stages;
  for (let at = given.length - 1, stride = 4; at >= MIN_GROWTH; at -= stride, stride *= 2) {
    while (at >= MIN_GROWTH && !canCutAt(given, at)) at--;
    const cut = at >= MIN_GROWTH && cutAt(mended, at, carried, setting);
    if (cut) return { ...cut, at };
  }
  return undefined;
}
