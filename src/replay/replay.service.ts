import { Injectable } from '@nestjs/common';
import { wholeHistoryView } from '../branches/whole/whole-history.dto.js';
import { WholeHistoryService } from '../branches/whole/whole-history.service.js';
import { Database } from '../database/database.js';
import { AppendService, type Appended } from '../history/append/append.service.js';
import { DraftFiles } from '../history/append/draft-files.js';
import { draftsOf } from '../history/append/drafts.js';
import { idempotencyOf } from '../history/append/idempotency.js';
import type { Log } from '../history/log/log.js';
import { LogReader } from '../history/log/log.reader.js';
import { postedLog } from '../history/log/posted-log.js';
import { ThreadsService } from '../history/threads/threads.service.js';
import { ToolsService } from '../history/tools/tools.service.js';
import { Problem } from '../http/problem.js';
import { EncodedJson } from '../json/exact.js';
import { MediaOutput } from '../media/media.output.js';
import { Metrics } from '../observability/metrics.js';
import type { PostedHistoryInput, ReplayOptions, ReplayView, TurnInput, TurnView } from './replay.dto.js';
import { ReplayPipeline } from './replay.pipeline.js';

@Injectable()
export class ReplayService {
  constructor(
    private readonly database: Database,
    private readonly threads: ThreadsService,
    private readonly appends: AppendService,
    private readonly histories: WholeHistoryService,
    private readonly logs: LogReader,
    private readonly tools: ToolsService,
    private readonly pipeline: ReplayPipeline,
    private readonly files: DraftFiles,
    private readonly media: MediaOutput,
    private readonly metrics: Metrics,
  ) {}

  async replay(teamId: number, threadId: string, options: ReplayOptions): Promise<ReplayView> {
    const thread = await this.threads.get(teamId, threadId);
    return this.run(await this.logs.read(this.database.pool, thread, this.pipeline.reach(options)), options);
  }

  /** The thread as this append left it. */
  async replayAppended({ thread, messages }: Appended, options: ReplayOptions): Promise<ReplayView> {
    return this.run(await this.logs.read(this.database.pool, thread, this.pipeline.reach(options), messages), options);
  }

  async replayPosted(teamId: number, input: PostedHistoryInput): Promise<ReplayView> {
    const drafts = await this.files.cut(this.database.pool, teamId, await draftsOf(input));
    const replay = this.run({ ...postedLog(drafts), tools: this.tools.read(input) }, optionsOf(input));
    const files = drafts.flatMap((draft) => draft.files ?? []);
    if (!files.length) return replay;
    const request = await this.media.restoreFrom(files, replay.request.text);
    return { ...replay, request: new EncodedJson([Buffer.from(request)]) };
  }

  async turn(teamId: number, input: TurnInput, idempotencyKey?: string): Promise<TurnView> {
    const { thread, answer, messages, firstRevision } = await this.store(teamId, input, idempotencyKey);
    const options = optionsOf(input);
    const reach = this.pipeline.reach(options);
    try {
      // A repeated request is answered from the thread as its first attempt left it.
      const log = await (firstRevision === undefined || answer.lastSeq === thread.lastSeq
        ? this.logs.read(this.database.pool, thread, reach, messages)
        : this.logs.readAsOf(this.database.pool, thread, { lastSeq: answer.lastSeq, revision: firstRevision }, reach));
      return {
        threadId: thread.id,
        results: answer.results,
        ...(input.whole && wholeHistoryView(answer)),
        ...this.run(log, options),
      };
    } catch (error) {
      throw error instanceof Problem ? error.with({ threadId: thread.id, lastSeq: answer.lastSeq }) : error;
    }
  }

  private async store(teamId: number, input: TurnInput, idempotencyKey?: string): Promise<Appended> {
    const { threadId, userId, expectedLastSeq, madeOnRevision } = input;
    const target = {
      threadId,
      create: input.thread ?? { userId },
      userId,
      idempotency: idempotencyOf(idempotencyKey, threadId, input),
    };
    if (input.whole) return this.histories.put(teamId, target, input);
    const [drafts, tools] = [await draftsOf(input), this.tools.read(input)];
    return this.appends.append(teamId, { ...target, drafts, tools, expectedLastSeq, madeOnRevision });
  }

  run(log: Log, options: ReplayOptions): ReplayView {
    const replay = this.pipeline.run(log, options);
    const counts = new Map<string, number>();
    for (const { code } of replay.repairs) counts.set(code, (counts.get(code) ?? 0) + 1);
    for (const [code, count] of counts) this.metrics.repairs.inc({ code }, count);
    return replay;
  }
}

function optionsOf({ format, model, replay = {} }: PostedHistoryInput): ReplayOptions {
  return { ...replay, format: replay.format ?? format, model: replay.model ?? model };
}
