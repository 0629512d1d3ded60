import { Injectable } from '@nestjs/common';
import { Database } from '../../database/database.js';
import { invalid, notFound, Problem } from '../../http/problem.js';
import { CompactionsRepository } from '../compactions/compactions.repository.js';
import { MessagesRepository } from '../messages/messages.repository.js';
import { newThread } from '../threads/new-thread.js';
import type { Thread } from '../threads/thread.entity.js';
import { NOW, ThreadsRepository } from '../threads/threads.repository.js';
import { ThreadsService } from '../threads/threads.service.js';
import type { ForkInput } from './editing.dto.js';
import { Recount } from './recount.js';

/** Forks, rewinds and deletions. A summary that covered a removed message goes with it. */
@Injectable()
export class EditingService {
  constructor(
    private readonly database: Database,
    private readonly threads: ThreadsService,
    private readonly threadRows: ThreadsRepository,
    private readonly messages: MessagesRepository,
    private readonly compactions: CompactionsRepository,
    private readonly recount: Recount,
  ) {}

  fork(teamId: number, id: string, input: ForkInput): Promise<Thread> {
    return this.database.transaction(async (tx) => {
      const source = await this.threads.lock(tx, teamId, id);
      const throughSeq = checkSeq(source, input.throughSeq ?? source.lastSeq);
      const { userId, metadata, tags, retentionDays, givenTitle, autoTitle, model } = source;
      const fork = await this.threadRows.insert(tx, {
        ...newThread(teamId, input.id),
        ...{ userId, metadata, tags, retentionDays, givenTitle, autoTitle, model },
        lastSeq: throughSeq,
        deletedThrough: Math.min(source.deletedThrough, throughSeq),
        shiftedThrough: Math.min(source.shiftedThrough, throughSeq),
      });
      if (!fork) throw new Problem(409, 'thread_exists', 'A thread with this id exists.');
      await this.messages.copy(tx, source, fork, throughSeq);
      await this.compactions.copy(tx, source, fork, throughSeq);
      return this.recount.run(tx, fork, { uncheckedSince: NOW, revision: source.revision });
    });
  }

  rewind(teamId: number, id: string, throughSeq: number): Promise<{ thread: Thread; removed: number }> {
    return this.database.transaction(async (tx) => {
      const thread = await this.threads.lock(tx, teamId, id);
      const removed = await this.messages.deleteRange(tx, thread, checkSeq(thread, throughSeq) + 1, thread.lastSeq);
      if (!removed) return { thread, removed };
      await this.compactions.deleteCovering(tx, thread, throughSeq + 1);
      return { thread: await this.recount.run(tx, thread, { updatedAt: NOW, uncheckedSince: NOW }), removed };
    });
  }

  deleteMessage(teamId: number, id: string, seq: number): Promise<Thread> {
    return this.database.transaction(async (tx) => {
      const thread = await this.threads.lock(tx, teamId, id);
      if (!(await this.messages.deleteRange(tx, thread, seq, seq))) throw notFound('message');
      await this.compactions.deleteCovering(tx, thread, seq);
      // Deleting the newest message edits nothing that the others were written after.
      const later = await this.messages.logPage(tx, thread, { after: seq, limit: 0 });
      const deletedThrough = later.more ? thread.lastSeq : thread.deletedThrough;
      return this.recount.run(tx, thread, { deletedThrough, updatedAt: NOW, uncheckedSince: NOW });
    });
  }
}

export function checkSeq(thread: Pick<Thread, 'lastSeq'>, throughSeq: number): number {
  if (throughSeq > thread.lastSeq) throw invalid(`throughSeq is past the thread's lastSeq, ${thread.lastSeq}.`);
  return throughSeq;
}
