import { LRUCache } from 'lru-cache';
import type { Settings } from '../../config/settings.js';

/** This also bounds how long the text of an erased thread stays in a replica's memory. */
const CACHE_MS = 10 * 60 * 1000;

/** A cache of REPLAY_CACHE_BYTES, or none if that is 0. */
export function replayCache<Key extends string | number, Value extends object>(
  { REPLAY_CACHE_BYTES: maxSize }: Settings,
  sizeCalculation: (value: Value) => number,
): LRUCache<Key, Value> | undefined {
  return maxSize ? new LRUCache({ maxSize, sizeCalculation, ttl: CACHE_MS, ttlAutopurge: true }) : undefined;
}
