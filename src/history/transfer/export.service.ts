import { Injectable } from '@nestjs/common';
import { Database } from '../../database/database.js';
import { RawJson, stringify } from '../../json/exact.js';
import { summaryOf } from '../compactions/compaction.entity.js';
import { CompactionsRepository } from '../compactions/compactions.repository.js';
import { messageView } from '../messages/messages.dto.js';
import { MessagesRepository } from '../messages/messages.repository.js';
import type { Thread } from '../threads/thread.entity.js';
import { ThreadsRepository } from '../threads/threads.repository.js';
import { EXPORT_VERSION } from './transfer.dto.js';

const THREADS_A_PAGE = 100;
const MESSAGES_A_PAGE = 500;
const COMPACTIONS_A_PAGE = 20;
const CHUNK_CHARS = 64 * 1024;

/** Writes a team's threads as JSON Lines. It holds no connection while the client reads. */
@Injectable()
export class ExportService {
  constructor(
    private readonly database: Database,
    private readonly threads: ThreadsRepository,
    private readonly messages: MessagesRepository,
    private readonly compactions: CompactionsRepository,
  ) {}

  /** The first page is read before anything is sent, so that an absent database is still a 503. */
  async open(teamId: number, userId?: string): Promise<AsyncGenerator<string>> {
    const page = (afterId: string) =>
      this.threads.listById(this.database.pool, teamId, userId, afterId, THREADS_A_PAGE);
    return this.chunks(await page(''), page);
  }

  private async *chunks(threads: Thread[], page: (afterId: string) => Promise<Thread[]>): AsyncGenerator<string> {
    let chunk = '';
    for (let last = threads.at(-1); last; threads = await page(last.id), last = threads.at(-1)) {
      for (const thread of threads) {
        for await (const line of this.linesOf(thread)) {
          chunk += `${stringify(line)}\n`;
          if (chunk.length < CHUNK_CHARS) continue;
          yield chunk;
          chunk = '';
        }
      }
    }
    if (chunk) yield chunk;
  }

  private async *linesOf(thread: Thread): AsyncGenerator<object> {
    const { id, givenTitle: title, autoTitle, model, userId, retentionDays } = thread;
    const { lastSeq, revision, deletedThrough, shiftedThrough, createdAt, updatedAt } = thread;
    const fields = { title, autoTitle, model, userId, metadata: new RawJson(thread.metadata), retentionDays };
    const state = { lastSeq, revision, deletedThrough, shiftedThrough, createdAt, updatedAt };
    yield { type: 'thread', version: EXPORT_VERSION, id, ...fields, ...state };
    let lines = 0;
    for await (const row of this.messages.scan(this.database.pool, thread, {
      before: lastSeq + 1,
      limit: MESSAGES_A_PAGE,
    })) {
      yield { type: 'message', opensTurn: row.opensTurn, ...messageView(row) };
      lines++;
    }
    for await (const line of this.compactionsOf(thread)) {
      yield line;
      lines++;
    }
    yield { type: 'end', lines };
  }

  private async *compactionsOf(thread: Thread): AsyncGenerator<object> {
    for (let after = 0, more = thread.revision > 0; more;) {
      const page = await this.compactions.list(this.database.pool, thread, 'ASC', after, COMPACTIONS_A_PAGE);
      for (const compaction of page.filter(({ atSeq }) => atSeq <= thread.lastSeq)) {
        const { throughSeq, atSeq, createdAt } = compaction;
        yield { type: 'compaction', throughSeq, atSeq, summary: summaryOf(compaction), createdAt };
      }
      [after, more] = [page.at(-1)?.pk ?? 0, page.length === COMPACTIONS_A_PAGE];
    }
  }
}
