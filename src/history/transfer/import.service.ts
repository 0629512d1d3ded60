import { Injectable } from '@nestjs/common';
import { Settings } from '../../config/settings.js';
import { Database } from '../../database/database.js';
import { FairQueue } from '../../http/fair-queue.js';
import { Problem } from '../../http/problem.js';
import { AppendPlanner } from '../append/append.planner.js';
import { DraftFiles } from '../append/draft-files.js';
import { MessagesRepository } from '../messages/messages.repository.js';
import { newThread } from '../threads/new-thread.js';
import { NOW, ThreadsRepository } from '../threads/threads.repository.js';
import { ToolsService } from '../tools/tools.service.js';
import { LineReader, type Line } from './line-reader.js';
import { readPlainLine, type Conversation } from './plain-line.js';
import { RestoreService } from './restore.service.js';
import type { ImportView } from './transfer.dto.js';

const MAX_IGNORED_FIELDS = 20;

/** Stores each thread of a file in a transaction of its own, and stops at the first bad line. */
@Injectable()
export class ImportService {
  constructor(
    private readonly database: Database,
    private readonly threads: ThreadsRepository,
    private readonly messages: MessagesRepository,
    private readonly tools: ToolsService,
    private readonly planner: AppendPlanner,
    private readonly restores: RestoreService,
    private readonly queue: FairQueue,
    private readonly settings: Settings,
    private readonly files: DraftFiles,
  ) {}

  async import(teamId: number, chunks: AsyncIterable<Buffer>): Promise<ImportView> {
    const lines = await LineReader.receive(chunks, this.settings);
    const counts = { imported: 0, skipped: 0 };
    const ignored = new Set<string>();
    try {
      for (let line = await lines.next(); line; line = await lines.next()) {
        const stored = await this.queue.step(teamId, () =>
          line.value.type === 'thread'
            ? this.restores.restore(teamId, line, lines)
            : this.importPlain(teamId, line, ignored),
        );
        counts[stored ? 'imported' : 'skipped']++;
      }
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      const cause = error.message.replace(/\.?$/, '.');
      const before = `Threads before it: ${counts.imported} imported, ${counts.skipped} skipped.`;
      throw error.with({ line: lines.number, ...counts }, `At line ${lines.number}: ${cause} ${before}`);
    } finally {
      await lines.close();
    }
    return { ...counts, ignoredFields: [...ignored].slice(0, MAX_IGNORED_FIELDS) };
  }

  private async importPlain(teamId: number, line: Line, ignored: Set<string>): Promise<boolean> {
    const conversation = await readPlainLine(line);
    if (ignored.size < MAX_IGNORED_FIELDS) for (const field of conversation.ignored) ignored.add(field.slice(0, 100));
    return this.store(teamId, conversation);
  }

  /** As an append would, but under the conversation's own dates, and not as part of the team's daily usage. */
  private store(teamId: number, { id, thread: input, createdAt, drafts, tools }: Conversation): Promise<boolean> {
    return this.database.transaction(async (tx) => {
      const thread = await this.threads.insert(tx, { ...newThread(teamId, id, input), createdAt });
      if (!thread) return false;
      const cut = await this.files.cut(tx, teamId, drafts);
      await this.files.keep(tx, teamId, cut);
      const plan = this.planner.plan(await this.tools.set(tx, thread, tools), cut);
      const dated = plan.messages.map((message) => ({ ...message, createdAt: message.createdAt ?? thread.updatedAt }));
      await this.messages.insert(tx, dated);
      const uncheckedSince = plan.hasResults ? NOW : null;
      await this.threads.update(tx, thread, { ...plan.thread, pk: undefined, uncheckedSince });
      return true;
    });
  }
}
