import { Injectable } from '@nestjs/common';
import type { LRUCache } from 'lru-cache';
import type { Db } from '../../database/database.js';
import { BranchesRepository } from '../../history/branches/branches.repository.js';
import { Edits } from '../../history/edits/edits.js';
import { ReplayCaches } from '../../history/log/replay-caches.js';
import type { NewMessage } from '../../history/messages/message.entity.js';
import { MessagesRepository } from '../../history/messages/messages.repository.js';
import type { ThreadHead } from '../../history/threads/recent-threads.js';
import { MeaningReader } from './meaning.reader.js';
import { MessageTree } from './message-tree.js';

interface Held {
  tree: MessageTree;
  /** The thread's, when it was last read. */
  revision: number;
  lastSeq: number;
}

const PAGE_ROWS = 1000;
/** More than a turn's worth is a thread being moved in, which may never get another. */
const FEW_ROWS = 100;

/**
 * Reads what a thread's messages mean, and keeps that, so the next turn reads only what is new. A tree that was read
 * during an edit may be wrong, but so is the thread's row that it was read for: no write on that row succeeds.
 */
@Injectable()
export class TreeReader {
  private readonly cache?: LRUCache<number, Held>;

  constructor(
    private readonly messages: MessagesRepository,
    private readonly branches: BranchesRepository,
    private readonly meanings: MeaningReader,
    caches: ReplayCaches,
  ) {
    this.cache = caches.create(({ tree }: Held) => tree.bytes);
  }

  async read(db: Db, thread: ThreadHead): Promise<MessageTree> {
    const { pk, revision, lastSeq } = thread;
    const held = this.cached(thread) ?? (await this.begin(db, thread));
    if (held.lastSeq >= lastSeq) return held.tree;
    const range = { everyLine: true, after: held.lastSeq, before: lastSeq + 1, limit: PAGE_ROWS };
    for await (const row of this.messages.scan(db, thread, range))
      held.tree.add(row, await this.meanings.ofRow(db, thread.teamId, row));
    this.cache?.set(pk, { tree: held.tree, revision, lastSeq });
    return held.tree;
  }

  /** Takes in the rows that were just appended, which the next turn would otherwise have to read. */
  async add(db: Db, thread: ThreadHead, appended: readonly NewMessage[]): Promise<void> {
    const { pk, revision, lastSeq } = thread;
    const held = this.cached(thread);
    if (!held || held.lastSeq + appended.length !== lastSeq || appended.length > FEW_ROWS) return;
    for (const row of appended) held.tree.add(row, await this.meanings.ofRow(db, thread.teamId, row));
    this.cache?.set(pk, { tree: held.tree, revision, lastSeq });
  }

  private cached(thread: ThreadHead): Held | undefined {
    const held = this.cache?.get(thread.pk);
    return held && !Edits.of(thread).rewrittenSince(held.revision) ? held : undefined;
  }

  private async begin(db: Db, thread: ThreadHead): Promise<Held> {
    const joints = Edits.of(thread).rewrittenSince(0) ? await this.branches.joints(db, thread) : [];
    return { tree: new MessageTree(joints), revision: thread.revision, lastSeq: 0 };
  }
}
