import { Injectable } from '@nestjs/common';
import { Database } from '../../database/database.js';
import { CompactionsRepository } from '../../history/compactions/compactions.repository.js';
import { checkSeq } from '../../history/editing/editing.service.js';
import { Editor } from '../../history/edits/editor.js';
import { Edits } from '../../history/edits/edits.js';
import { ExcerptReader } from '../../history/log/excerpt.reader.js';
import { floorOf, type Log, type LogHead } from '../../history/log/log.js';
import { LogReader } from '../../history/log/log.reader.js';
import { InlineMedia } from '../../history/messages/inline-media.js';
import { MessagesRepository } from '../../history/messages/messages.repository.js';
import type { ThreadHead } from '../../history/threads/recent-threads.js';
import { NOW } from '../../history/threads/threads.repository.js';
import { ThreadsService } from '../../history/threads/threads.service.js';
import { decodeCursor, pageOf, type Page, type PageQuery } from '../../http/paging.js';
import { Problem } from '../../http/problem.js';
import { CompactionPolicy } from '../policies/compaction.policy.js';
import { summaryOf } from '../policies/window.policy.js';
import { ReplayPipeline } from '../replay.pipeline.js';
import { tokensIn } from '../steps/messages.js';
import type { History } from '../steps/step.js';
import {
  compactionView,
  type CompactionInput,
  type CompactionPlanInput,
  type CompactionPlanView,
  type CompactionView,
} from './compactions.dto.js';

@Injectable()
export class CompactionsService {
  constructor(
    private readonly database: Database,
    private readonly threads: ThreadsService,
    private readonly editor: Editor,
    private readonly messages: MessagesRepository,
    private readonly compactions: CompactionsRepository,
    private readonly logs: LogReader,
    private readonly excerpts: ExcerptReader,
    private readonly policy: CompactionPolicy,
    private readonly pipeline: ReplayPipeline,
    private readonly inlineMedia: InlineMedia,
  ) {}

  compact(teamId: number, threadId: string, input: CompactionInput): Promise<CompactionView> {
    const { throughSeq, summary, madeOnRevision } = input;
    return this.database.transaction(async (tx) => {
      const thread = await this.threads.lock(tx, teamId, threadId);
      if (madeOnRevision !== undefined && Edits.of(thread).rewrittenSince(madeOnRevision))
        throw new Problem(409, 'stale_summary', 'The thread was edited after this summary was planned. Plan again.');
      this.policy.checkCutoff(await this.excerpts.around(tx, thread, checkSeq(thread, throughSeq)), throughSeq);
      const compaction = await this.compactions.insert(tx, thread, { throughSeq, summary, atSeq: thread.lastSeq });
      await this.editor.record(tx, thread, 'compaction', { updatedAt: NOW });
      return compactionView(compaction);
    });
  }

  async plan(teamId: number, threadId: string, input: CompactionPlanInput): Promise<CompactionPlanView> {
    const { keepTokens, maxTokens = Infinity, ...target } = input;
    const thread = await this.inlineMedia.moveOut(this.database.pool, await this.threads.get(teamId, threadId));
    const { head, oldest, tokens } = await this.readOldest(thread, maxTokens);
    // Repairs add words, so a piece that just fitted may have to give way to a smaller one.
    for (let room = maxTokens - tokensIn([...head.leading, ...summaryOf(head)]); ;) {
      const piece = oldest.messages.slice(0, this.policy.plan(oldest, tokens - keepTokens, room));
      const replay = this.pipeline.run(logToSummarise(head, piece), target);
      if (replay.estimatedTokens <= maxTokens) return { throughSeq: piece.at(-1)?.seq ?? 0, ...replay };
      room = Math.floor((tokensIn(piece) * maxTokens) / replay.estimatedTokens);
    }
  }

  async list(teamId: number, threadId: string, { cursor, limit }: PageQuery): Promise<Page<CompactionView>> {
    const thread = await this.threads.get(teamId, threadId);
    const compactions = await this.compactions.list(this.database.pool, thread, decodeCursor(cursor)[0], limit + 1);
    return pageOf(compactions, limit, ({ pk }) => [pk], compactionView);
  }

  /** The oldest messages that no summary covers, and the tokens of all such messages. */
  private readOldest(first: ThreadHead, maxTokens: number) {
    const db = this.database.pool;
    return this.threads.readWhole(db, first, async (thread) => {
      const head = await this.logs.readHead(db, thread);
      const oldest = await this.excerpts.after(db, thread, floorOf(head), maxTokens);
      return { head, oldest, tokens: await this.messages.tokensAfter(db, thread, floorOf(head)) };
    });
  }
}

/** The summariser brings its own instructions and tools, for which no stored thinking was made. */
function logToSummarise(head: LogHead, tail: History): Log {
  const edits = head.edits.changedThrough(head.lastSeq);
  return { ...head, edits, tail, complete: true, messageTotal: tail.length, tokenTotal: tokensIn(tail) };
}
