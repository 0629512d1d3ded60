import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { Settings } from '../../config/settings.js';
import { CacheRegistry } from '../../database/cache-registry.js';

/** This also bounds how long the text of an erased thread stays in a replica's memory. */
const CACHE_MS = 10 * 60 * 1000;

@Injectable()
export class ReplayCaches {
  constructor(
    private readonly settings: Settings,
    private readonly caches: CacheRegistry,
  ) {}

  /** A cache of REPLAY_CACHE_BYTES, or none if that is 0. */
  create<Key extends string | number, Value extends object>(
    sizeCalculation: (value: Value) => number,
  ): LRUCache<Key, Value> | undefined {
    const maxSize = this.settings.REPLAY_CACHE_BYTES;
    if (!maxSize) return undefined;
    return this.caches.register(
      new LRUCache<Key, Value>({ maxSize, sizeCalculation, ttl: CACHE_MS, ttlAutopurge: true }),
    );
  }
}
