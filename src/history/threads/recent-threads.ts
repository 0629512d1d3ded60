import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { CacheRegistry } from '../../database/cache-registry.js';
import type { Thread } from './thread.entity.js';

/** A thread's row without the caller's metadata, which may be large and which no append reads. */
export type ThreadHead = Omit<Thread, 'metadata' | 'tags'>;

/**
 * The rows of threads that this replica wrote to lately. They are guesses: a write that is based on one
 * succeeds only if the row's version still matches.
 */
@Injectable()
export class RecentThreads {
  private readonly heads = new LRUCache<string, ThreadHead>({ max: 10_000 });

  constructor(caches: CacheRegistry) {
    caches.register(this.heads);
  }

  get(teamId: number, id: string): ThreadHead | undefined {
    return this.heads.get(`${teamId} ${id}`);
  }

  remember(thread: ThreadHead): void {
    this.heads.set(`${thread.teamId} ${thread.id}`, { ...thread, metadata: undefined, tags: undefined } as ThreadHead);
  }
}
