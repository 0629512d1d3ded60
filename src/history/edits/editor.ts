import { Injectable } from '@nestjs/common';
import type { Db } from '../../database/database.js';
import { IdempotencyRepository } from '../append/idempotency.repository.js';
import { CompactionsRepository } from '../compactions/compactions.repository.js';
import { MessagesRepository, type SeqRange } from '../messages/messages.repository.js';
import type { ThreadHead } from '../threads/recent-threads.js';
import { ThreadHooks } from '../threads/thread-hooks.js';
import type { Thread } from '../threads/thread.entity.js';
import { NOW, ThreadsRepository, type ThreadChanges } from '../threads/threads.repository.js';
import { Edits, type EditKind } from './edits.js';
import { Recount } from './recount.js';

/**
 * Every edit goes through here, in a transaction that has locked the thread. The one exception is a new system prompt,
 * which is counted in the append's own statement.
 */
@Injectable()
export class Editor {
  constructor(
    private readonly threads: ThreadsRepository,
    private readonly messages: MessagesRepository,
    private readonly compactions: CompactionsRepository,
    private readonly idempotency: IdempotencyRepository,
    private readonly hooks: ThreadHooks,
    private readonly recount: Recount,
  ) {}

  /** Erases messages, and every copy of their words. */
  async remove(tx: Db, thread: Thread, range: SeqRange): Promise<{ thread: Thread; removed: number }> {
    if (!(await this.messages.exists(tx, thread, range))) return { thread, removed: 0 };
    await this.hooks.beforeRemoval(tx, thread, range);
    const removed = await this.messages.deleteRange(tx, thread, range);
    await this.compactions.deleteCovering(tx, thread, range.from);
    await this.idempotency.forgetTitles(tx, thread, range);
    const hasLater = await this.messages.exists(tx, thread, { from: range.through + 1, through: thread.lastSeq });
    const changes = { updatedAt: NOW, uncheckedSince: NOW };
    return { thread: await this.rewritten(tx, thread, hasLater ? 'deletion' : 'truncation', changes), removed };
  }

  /** Records an edit that has changed or removed messages. */
  rewritten(tx: Db, thread: Thread, kind: EditKind, changes?: ThreadChanges): Promise<Thread> {
    return this.recount.run(tx, thread, { ...marksAfter(kind, thread), ...changes });
  }

  /** Records an edit that left the messages as they were. */
  record(tx: Db, thread: ThreadHead, kind: EditKind, changes?: ThreadChanges): Promise<Thread> {
    return this.threads.update(tx, thread, { ...marksAfter(kind, thread), ...changes });
  }
}

const marksAfter = (kind: EditKind, thread: ThreadHead) => Edits.of(thread).after(kind, thread.lastSeq).marks;
