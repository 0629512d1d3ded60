import { Injectable } from '@nestjs/common';
import type { Db } from '../../database/database.js';
import { promptHashOf } from '../append/drafts.js';
import { neutralOf } from '../log/neutral.js';
import { MessagesRepository } from '../messages/messages.repository.js';
import { TitlePolicy } from '../policies/title.policy.js';
import type { Thread } from '../threads/thread.entity.js';
import { ThreadsRepository, type ThreadChanges } from '../threads/threads.repository.js';

/** Works a thread's row out anew from its log, after any change other than an append. */
@Injectable()
export class Recount {
  constructor(
    private readonly threads: ThreadsRepository,
    private readonly messages: MessagesRepository,
    private readonly titles: TitlePolicy,
  ) {}

  /** The thread must be locked. */
  async run(tx: Db, thread: Thread, changes: ThreadChanges = {}): Promise<Thread> {
    const [prompt] = (await this.messages.logPage(tx, thread, { order: 'desc', isPrompt: true, limit: 1 })).rows;
    return this.threads.update(tx, thread, {
      ...(await this.messages.totals(tx, thread, thread.lastSeq)),
      ...(thread.autoTitle && (await this.title(tx, thread))),
      promptSeq: prompt?.seq ?? null,
      promptHash: prompt ? promptHashOf(prompt.body) : null,
      revision: thread.revision + 1,
      ...changes,
    });
  }

  private async title(tx: Db, thread: Thread): Promise<Pick<Thread, 'madeTitle' | 'titleSeq'>> {
    for await (const row of this.messages.scan(tx, thread, { role: 'user', limit: 1 })) {
      const madeTitle = this.titles.titleFrom(neutralOf(row));
      if (madeTitle) return { madeTitle, titleSeq: row.seq };
    }
    return { madeTitle: null, titleSeq: null };
  }
}
