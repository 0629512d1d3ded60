import { Injectable } from '@nestjs/common';
import { createHash } from 'node:crypto';
import { Settings } from '../../config/settings.js';
import { Database } from '../../database/database.js';
import { fieldsOf } from '../../http/fields.js';
import { readInput } from '../../http/input.js';
import { invalid, Problem } from '../../http/problem.js';
import { parseExact, stringify } from '../../json/exact.js';
import { omit } from '../../json/json.js';
import { AppendService } from '../append/append.service.js';
import { draftsOf } from '../append/drafts.js';
import { newThread } from '../threads/new-thread.js';
import { ThreadsRepository } from '../threads/threads.repository.js';
import { LineReader, type Line } from './line-reader.js';
import { RestoreService } from './restore.service.js';
import { PlainLine, type ImportView } from './transfer.dto.js';

const MAX_IGNORED_FIELDS = 20;

/** The same for a line that another JSON writer has spaced or escaped in its own way. */
const digestOf = (text: string) =>
  createHash('sha256')
    .update(stringify(parseExact(text)))
    .digest('hex')
    .slice(0, 32);

/** Stores each thread of a file in a transaction of its own, and stops at the first bad line. */
@Injectable()
export class ImportService {
  constructor(
    private readonly database: Database,
    private readonly threads: ThreadsRepository,
    private readonly appends: AppendService,
    private readonly restores: RestoreService,
    private readonly settings: Settings,
  ) {}

  async import(teamId: number, chunks: AsyncIterable<Buffer>): Promise<ImportView> {
    const lines = await LineReader.receive(chunks, this.settings);
    const counts = { imported: 0, skipped: 0 };
    const ignored = new Set<string>();
    try {
      for (let line = await lines.next(); line; line = await lines.next()) {
        const stored =
          line.value.type === 'thread'
            ? await this.restores.restore(teamId, line, lines)
            : await this.importPlain(teamId, line, ignored);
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

  private async importPlain(teamId: number, { value, text }: Line, ignored: Set<string>): Promise<boolean> {
    if (value.messages == null) throw invalid('It has no messages, and does not begin an exported thread.');
    const unknown = Object.keys(value).filter((key) => !fieldsOf(PlainLine)?.has(key));
    if (ignored.size < MAX_IGNORED_FIELDS) for (const key of unknown) ignored.add(key.slice(0, 100));
    // Data sets often number their rows.
    const numbered = Number.isSafeInteger(value.id) ? { id: JSON.stringify(value.id) } : {};
    const { id, userId, metadata, ...history } = readInput(
      PlainLine,
      { ...omit(value, ...unknown), ...numbered },
      text,
    );
    const drafts = await draftsOf(history);
    // Without an id, the line's own digest lets a second run find what the first one stored.
    const threadId = id ?? `import-${digestOf(text)}`;
    return this.database.transaction(async (tx) => {
      if (!(await this.threads.insert(tx, newThread(teamId, threadId, { userId, metadata })))) return false;
      await this.appends.appendIn(tx, teamId, { threadId, drafts });
      return true;
    });
  }
}
