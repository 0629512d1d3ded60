import { Injectable } from '@nestjs/common';
import { Database } from '../../database/database.js';
import { invalid, notFound, Problem } from '../../http/problem.js';
import { Switcher, type Switched } from '../branches/switcher.js';
import { CompactionsRepository } from '../compactions/compactions.repository.js';
import { Editor } from '../edits/editor.js';
import { Edits } from '../edits/edits.js';
import { Recount } from '../edits/recount.js';
import { InlineMedia } from '../messages/inline-media.js';
import { MessagesRepository } from '../messages/messages.repository.js';
import { newThread } from '../threads/new-thread.js';
import type { Thread } from '../threads/thread.entity.js';
import { NOW } from '../threads/threads.repository.js';
import { ThreadsService } from '../threads/threads.service.js';
import { ToolsService } from '../tools/tools.service.js';
import type { ForkInput } from './editing.dto.js';

/** Forks, rewinds and deletions. */
@Injectable()
export class EditingService {
  constructor(
    private readonly database: Database,
    private readonly threads: ThreadsService,
    private readonly messages: MessagesRepository,
    private readonly compactions: CompactionsRepository,
    private readonly tools: ToolsService,
    private readonly editor: Editor,
    private readonly switcher: Switcher,
    private readonly recount: Recount,
    private readonly inlineMedia: InlineMedia,
  ) {}

  async fork(teamId: number, id: string, input: ForkInput): Promise<Thread> {
    await this.inlineMedia.moveOut(this.database.pool, await this.threads.get(teamId, id));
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
      await this.tools.begin(tx, fork, await this.tools.of(tx, source));
      await this.compactions.copy(tx, source, fork, throughSeq);
      return this.recount.run(tx, fork, { uncheckedSince: NOW });
    });
  }

  rewind(teamId: number, id: string, throughSeq: number): Promise<{ thread: Thread; removed: number }> {
    return this.database.transaction(async (tx) => {
      const thread = await this.threads.lock(tx, teamId, id);
      return this.editor.removeFrom(tx, thread, { branchId: null, seq: checkSeq(thread, throughSeq) + 1 });
    });
  }

  setAside(teamId: number, id: string, throughSeq: number): Promise<Switched> {
    return this.database.transaction(async (tx) => {
      const thread = await this.threads.lock(tx, teamId, id);
      const before = checkSeq(thread, throughSeq) + 1;
      const [seq = 0] = await this.messages.seqs(tx, thread, { before, order: 'desc', limit: 1 });
      return this.switcher.endLineAt(tx, thread, { branchId: null, seq });
    });
  }

  deleteMessage(teamId: number, id: string, seq: number): Promise<Thread> {
    return this.database.transaction(async (tx) => {
      const thread = await this.threads.lock(tx, teamId, id);
      const message = await this.messages.find(tx, thread, seq);
      if (!message) throw notFound('message');
      return this.editor.removeMessage(tx, thread, message);
    });
  }
}

export function checkSeq(thread: Pick<Thread, 'lastSeq'>, throughSeq: number): number {
  if (throughSeq > thread.lastSeq) throw invalid(`throughSeq is past the thread's lastSeq, ${thread.lastSeq}.`);
  return throughSeq;
}
