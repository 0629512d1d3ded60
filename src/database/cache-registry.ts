import { Injectable } from '@nestjs/common';

/**
 * The caches whose entries a row's counter vouches for. After a failover or a restore, the same counter
 * may stand for other data, so they are all emptied when the database has been out of reach.
 */
@Injectable()
export class CacheRegistry {
  private readonly caches: { clear(): void }[] = [];

  register<Cache extends { clear(): void }>(cache: Cache): Cache {
    this.caches.push(cache);
    return cache;
  }

  clear(): void {
    for (const cache of this.caches) cache.clear();
  }
}
