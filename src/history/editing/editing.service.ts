import { Injectable } from '@nestjs/common';
import { Database } from '../../database/database.js';
import { invalid, notFound, Problem } from '../../http/problem.js';
import { CompactionsRepository } from '../compactions/compactions.repository.js';
import { Editor } from '../edits/editor.js';
import { Edits } from '../edits/edits.js';
import { Recount } from '../edits/recount.js';
import { MessagesRepository } from '../messages/messages.repository.js';
import { newThread } from '../threads/new-thread.js';
import type { Thread } from '../threads/thread.entity.js';
import { NOW } from '../threads/threads.repository.js';
import { ThreadsService } from '../threads/threads.service.js';
import type { ForkInput } from './editing.dto.js';

/** Forks, rewinds and deletions. */
@Injectable()
export class EditingService {
  constructor(
    private readonly database: Database,
    private readonly threads: ThreadsService,
    private readonly messages: MessagesRepository,
    private readonly compactions: CompactionsRepository,
    private readonly editor: Editor,
    private readonly recount: Recount,
  ) {}

  fork(teamId: number, id: string, input: ForkInput): Promise<Thread> {
    return this.database.transaction(async (tx) => {
      const source = await this.threads.lock(tx, teamId, id);
      const throughSeq = checkSeq(source, input.throughSeq ?? source.lastSeq);
      const { userId, parentId, metadata, tags, retentionDays, givenTitle, autoTitle, model, modelFromReply } = source;
      const fork = await this.threads.create(tx, {
        ...newThread(teamId, input.id),
        ...{ userId, parentId, metadata, tags, retentionDays, givenTitle, autoTitle, model, modelFromReply },
        lastSeq: throughSeq,
        ...Edits.of(source).upTo(throughSeq).marks,
      });
      if (!fork) throw new Problem(409, 'thread_exists', 'A thread with this id exists.');
      await this.messages.copy(tx, source, fork, throughSeq);
      await this.compactions.copy(tx, source, fork, throughSeq);
      return this.recount.run(tx, fork, { uncheckedSince: NOW });
    });
  }

  rewind(teamId: number, id: string, throughSeq: number): Promise<{ thread: Thread; removed: number }> {
    return this.database.transaction(async (tx) => {
      const thread = await this.threads.lock(tx, teamId, id);
      return this.editor.remove(tx, thread, { from: checkSeq(thread, throughSeq) + 1, through: thread.lastSeq });
    });
  }

  deleteMessage(teamId: number, id: string, seq: number): Promise<Thread> {
    return this.database.transaction(async (tx) => {
      const locked = await this.threads.lock(tx, teamId, id);
      const { thread, removed } = await this.editor.remove(tx, locked, { from: seq, through: seq });
      if (!removed) throw notFound('message');
      return thread;
    });
  }
}

export function checkSeq(thread: Pick<Thread, 'lastSeq'>, throughSeq: number): number {
  if (throughSeq > thread.lastSeq) throw invalid(`throughSeq is past the thread's lastSeq, ${thread.lastSeq}.`);
  return throughSeq;
}
