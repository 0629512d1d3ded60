import { Injectable } from '@nestjs/common';
import type { Db } from '../../database/database.js';
import { IdempotencyRepository } from '../append/idempotency.repository.js';
import { BranchesRepository } from '../branches/branches.repository.js';
import { hangingFrom, type Place } from '../branches/joints.js';
import { CompactionsRepository } from '../compactions/compactions.repository.js';
import { MessagesRepository, type MessageChanges } from '../messages/messages.repository.js';
import type { ThreadHead } from '../threads/recent-threads.js';
import { ThreadHooks } from '../threads/thread-hooks.js';
import type { Thread } from '../threads/thread.entity.js';
import { NOW, ThreadsRepository, type ThreadChanges } from '../threads/threads.repository.js';
import { Edits, type EditKind } from './edits.js';
import { Recount } from './recount.js';

const AFTER_REMOVAL = { updatedAt: NOW, uncheckedSince: NOW };

/**
 * Every edit goes through here, in a transaction that has locked the thread. The one exception is a new system prompt,
 * which is counted in the append's own statement.
 */
@Injectable()
export class Editor {
  constructor(
    private readonly threads: ThreadsRepository,
    private readonly messages: MessagesRepository,
    private readonly branches: BranchesRepository,
    private readonly compactions: CompactionsRepository,
    private readonly idempotency: IdempotencyRepository,
    private readonly hooks: ThreadHooks,
    private readonly recount: Recount,
  ) {}

  /** Erases one message. The branches that hang off it stay. */
  async removeMessage(tx: Db, thread: Thread, place: Place): Promise<Thread> {
    const hanging = hangingFrom(await this.branches.joints(tx, thread), place);
    const hasLater = await this.messages.exists(tx, thread, { branchId: place.branchId, after: place.seq });
    await this.erase(tx, thread, [place.seq], place, hanging);
    return this.rewritten(tx, thread, hasLater || hanging.length ? 'deletion' : 'truncation', AFTER_REMOVAL);
  }

  /** Erases a line from `place` on, with the branches that hang off that part. */
  async removeFrom(tx: Db, thread: Thread, place: Place): Promise<{ thread: Thread; removed: number }> {
    const hanging = hangingFrom(await this.branches.joints(tx, thread), place);
    let seqs = await this.messages.seqs(tx, thread, { branchId: place.branchId, after: place.seq - 1 });
    if (!seqs.length) return { thread, removed: 0 };
    for (const branchId of hanging) seqs = seqs.concat(await this.messages.seqs(tx, thread, { branchId }));
    await this.erase(tx, thread, seqs, place, hanging);
    return { thread: await this.rewritten(tx, thread, 'truncation', AFTER_REMOVAL), removed: seqs.length };
  }

  /** Replaces the last message of a line by its grown self. A summary of it would hide what is new, so that goes. */
  async grow(tx: Db, thread: Thread, place: Place, grown: MessageChanges): Promise<Thread> {
    const hanging = hangingFrom(await this.branches.joints(tx, thread), place);
    await this.compactions.deleteCovering(tx, thread, place, hanging);
    await this.messages.rewrite(tx, thread, place.seq, grown);
    return this.rewritten(tx, thread, hanging.length ? 'growth-before-branch' : 'growth');
  }

  /** Records an edit that has changed or removed messages. */
  rewritten(tx: Db, thread: ThreadHead, kind: EditKind, changes?: ThreadChanges): Promise<Thread> {
    return this.recount.run(tx, thread, { ...marksAfter(kind, thread), ...changes });
  }

  /** Records an edit that left the messages as they were. */
  record(tx: Db, thread: ThreadHead, kind: EditKind, changes?: ThreadChanges): Promise<Thread> {
    return this.threads.update(tx, thread, { ...marksAfter(kind, thread), ...changes });
  }

  /** Takes every copy of the messages' words too. `first` is the earliest of them. */
  private async erase(tx: Db, thread: Thread, seqs: number[], first: Place, hanging: string[]): Promise<void> {
    await this.hooks.checkErasable(tx, [thread]);
    await this.hooks.beforeRemoval(tx, thread, seqs);
    await this.compactions.deleteCovering(tx, thread, first, hanging);
    await this.branches.rehang(tx, thread, [first.seq]);
    await this.messages.deleteEach(tx, thread, seqs);
    await this.branches.deleteEmpty(tx, thread);
    await this.idempotency.forgetTitles(tx, thread, seqs);
  }
}

const marksAfter = (kind: EditKind, thread: ThreadHead) => Edits.of(thread).after(kind, thread.lastSeq).marks;
