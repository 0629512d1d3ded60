import { Injectable } from '@nestjs/common';
import { Database } from '../../database/database.js';
import { CompactionsRepository } from '../../history/compactions/compactions.repository.js';
import { checkSeq } from '../../history/editing/editing.service.js';
import { WHOLE_LOG } from '../../history/log/log.js';
import { LogReader } from '../../history/log/log.reader.js';
import { NOW, ThreadsRepository } from '../../history/threads/threads.repository.js';
import { ThreadsService } from '../../history/threads/threads.service.js';
import { decodeCursor, pageOf, type Page, type PageQuery } from '../../http/paging.js';
import { Problem } from '../../http/problem.js';
import { CompactionPolicy } from '../policies/compaction.policy.js';
import { ReplayPipeline } from '../replay.pipeline.js';
import {
  compactionView,
  type CompactionInput,
  type CompactionPlanInput,
  type CompactionPlanView,
  type CompactionView,
} from './compactions.dto.js';

/** Messages read in front of a cut, to find the calls that it might part from their results. */
const LOOK_BEHIND = 1000;

@Injectable()
export class CompactionsService {
  constructor(
    private readonly database: Database,
    private readonly threads: ThreadsService,
    private readonly threadRows: ThreadsRepository,
    private readonly compactions: CompactionsRepository,
    private readonly logs: LogReader,
    private readonly policy: CompactionPolicy,
    private readonly pipeline: ReplayPipeline,
  ) {}

  compact(teamId: number, threadId: string, input: CompactionInput): Promise<CompactionView> {
    const { throughSeq, summary, madeOnRevision } = input;
    return this.database.transaction(async (tx) => {
      const thread = await this.threads.lock(tx, teamId, threadId);
      if ((madeOnRevision ?? thread.revision) !== thread.revision)
        throw new Problem(409, 'stale_summary', 'The thread was edited after this summary was planned. Plan again.');
      const reach = { ...WHOLE_LOG, messages: thread.lastSeq - checkSeq(thread, throughSeq) + LOOK_BEHIND };
      this.policy.checkCutoff(await this.logs.readAround(tx, thread, throughSeq, reach), throughSeq);
      const compaction = await this.compactions.insert(tx, thread, { throughSeq, summary, atSeq: thread.lastSeq });
      await this.threadRows.update(tx, thread, { revision: thread.revision + 1, updatedAt: NOW });
      return compactionView(compaction);
    });
  }

  async plan(
    teamId: number,
    threadId: string,
    { keepTokens, ...target }: CompactionPlanInput,
  ): Promise<CompactionPlanView> {
    const log = await this.logs.read(this.database.pool, await this.threads.get(teamId, threadId), WHOLE_LOG);
    const tail = log.tail.slice(0, this.policy.plan(log, keepTokens));
    // The summariser brings its own instructions and tools, for which no stored thinking was made.
    const replay = this.pipeline.run({ ...log, threadPk: undefined, tail, editedThrough: log.lastSeq }, target);
    return { throughSeq: tail.at(-1)?.seq ?? 0, ...replay };
  }

  async list(teamId: number, threadId: string, { cursor, limit }: PageQuery): Promise<Page<CompactionView>> {
    const thread = await this.threads.get(teamId, threadId);
    const compactions = await this.compactions.list(
      this.database.pool,
      thread,
      'DESC',
      decodeCursor(cursor)[0],
      limit + 1,
    );
    return pageOf(compactions, limit, ({ pk }) => [pk], compactionView);
  }
}
