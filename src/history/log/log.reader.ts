import { Injectable } from '@nestjs/common';
import type { LRUCache } from 'lru-cache';
import type { Db } from '../../database/database.js';
import { summaryOf, type Compaction } from '../compactions/compaction.entity.js';
import { CompactionsRepository } from '../compactions/compactions.repository.js';
import { Edits } from '../edits/edits.js';
import { InlineMedia } from '../messages/inline-media.js';
import type { LogRow } from '../messages/message.entity.js';
import { MessagesRepository } from '../messages/messages.repository.js';
import type { ThreadHead } from '../threads/recent-threads.js';
import { ThreadsService } from '../threads/threads.service.js';
import { ToolsService } from '../tools/tools.service.js';
import { floorOf, lengthOf, type Log, type LogHead, type Reach } from './log.js';
import { neutralsOf } from './neutral.js';
import { ReplayCaches } from './replay-caches.js';
import { knowsOpener, NO_TAIL, PAGE_ROWS, TailReader, type Tail } from './tail.reader.js';

/** A log as read so far. It is never changed in place, so requests can share it. */
interface Held extends Tail, Pick<Log, 'tools' | 'leading' | 'compaction' | 'lastSeq'> {
  /** The thread's, when it was read. */
  revision: number;
  /** The thread's `lastSeq` when the compaction was made. */
  compactedAt: number;
}

/** What a message takes in memory beyond its text, in the units of REPLAY_CACHE_BYTES. */
const MESSAGE_OVERHEAD = 250;

const sizeOf = ({ leading, tail, length, compaction }: Held) =>
  lengthOf(leading) + length + (compaction?.summary.length ?? 0) + (tail.length + 4) * MESSAGE_OVERHEAD;

/**
 * Reads the end of a thread's log. What it has parsed stays in memory, so the next turn reads only what is new.
 * The thread's row, which the caller has just read or written, says whether that copy still holds.
 */
@Injectable()
export class LogReader {
  private readonly cache?: LRUCache<number, Held>;

  constructor(
    private readonly threads: ThreadsService,
    private readonly messages: MessagesRepository,
    private readonly compactions: CompactionsRepository,
    private readonly tools: ToolsService,
    private readonly tails: TailReader,
    private readonly inlineMedia: InlineMedia,
    caches: ReplayCaches,
  ) {
    this.cache = caches.create(sizeOf);
  }

  /** `appended` are the thread's last rows, if the caller has just written them. */
  async read(db: Db, thread: ThreadHead, reach: Reach, appended: readonly LogRow[] = []): Promise<Log> {
    const inMemory = this.fromMemory(thread, reach, appended);
    if (inMemory) return this.keep(thread, inMemory);
    const read = await this.threads.readWhole(db, await this.inlineMedia.moveOut(db, thread), async (now) => {
      const start = (await this.catchUp(db, now)) ?? (await this.begin(db, now));
      return { now, held: { ...start, ...(await this.tails.fit(db, now, floorOf(start), start, reach)) } };
    });
    return this.keep(read.now, read.held);
  }

  /** The log as it was when `lastSeq` was its newest message, and `revision` its revision. */
  async readAsOf(
    db: Db,
    given: ThreadHead,
    { lastSeq, revision }: Pick<ThreadHead, 'lastSeq' | 'revision'>,
    reach: Reach,
  ): Promise<Log> {
    return this.threads.readWhole(db, await this.inlineMedia.moveOut(db, given), async (now) => {
      const newestPrompt = { before: lastSeq + 1, order: 'desc', isPrompt: true, limit: 1 } as const;
      const [prompt] = (await this.messages.logPage(db, now, newestPrompt)).rows;
      const totals = await this.messages.totals(db, now, lastSeq);
      const thread = { ...now, ...totals, lastSeq, revision, promptSeq: prompt?.seq ?? null };
      const start = await this.beginAt(db, thread, await this.compactions.newest(db, now, lastSeq));
      return logOf(thread, { ...start, ...(await this.tails.fit(db, thread, floorOf(start), start, reach)) });
    });
  }

  async readHead(db: Db, thread: ThreadHead): Promise<LogHead> {
    return logOf(thread, await this.begin(db, thread));
  }

  private fromMemory(thread: ThreadHead, reach: Reach, appended: readonly LogRow[]): Held | undefined {
    const cached = this.cached(thread);
    const held = cached && withRows(cached, thread, appended.map(detached));
    const tail = held && this.tails.trim(held, reach);
    return tail && knowsOpener(tail) ? { ...held, ...tail } : undefined;
  }

  private keep(thread: ThreadHead, held: Held): Log {
    this.cache?.set(thread.pk, held);
    return { ...logOf(thread, held), threadPk: thread.pk };
  }

  private cached(thread: ThreadHead): Held | undefined {
    const held = this.cache?.get(thread.pk);
    const holds =
      held?.tail.length && held.lastSeq <= thread.lastSeq && !Edits.of(thread).rewrittenSince(held.revision);
    return holds && (held.tools?.hash ?? null) === thread.toolsHash ? held : undefined;
  }

  /** Adds what was appended since the cached log was read; undefined where it is better to start afresh. */
  private async catchUp(db: Db, thread: ThreadHead): Promise<Held | undefined> {
    const held = this.cached(thread);
    if (!held || held.lastSeq === thread.lastSeq) return held;
    const range = { after: held.lastSeq, before: thread.lastSeq + 1, limit: PAGE_ROWS };
    return withRows(held, thread, (await this.messages.logPage(db, thread, range)).rows);
  }

  private async begin(db: Db, thread: ThreadHead): Promise<Held> {
    const everRewritten = Edits.of(thread).rewrittenSince(0);
    return this.beginAt(db, thread, everRewritten ? await this.compactions.newest(db, thread) : null);
  }

  private async beginAt(db: Db, thread: ThreadHead, compaction: Compaction | null): Promise<Held> {
    const { revision, lastSeq, promptSeq } = thread;
    return {
      ...NO_TAIL,
      tools: await this.tools.of(db, thread),
      leading: neutralsOf(await this.messages.leading(db, thread, promptSeq, lastSeq)),
      compaction: compaction ? { throughSeq: compaction.throughSeq, summary: summaryOf(compaction) } : undefined,
      compactedAt: compaction?.atSeq ?? 0,
      revision,
      lastSeq,
    };
  }
}

/** `held` with the rows that were appended since, or undefined if these are not all of them. */
function withRows(held: Held, { lastSeq, revision }: ThreadHead, rows: readonly LogRow[]): Held | undefined {
  if (held.lastSeq === lastSeq) return held;
  if (held.lastSeq + rows.length !== lastSeq) return undefined;
  const added = neutralsOf(rows);
  const prompt = added.findLast(({ kind }) => kind === 'prompt');
  const leading = prompt ? [prompt, ...held.leading.filter(({ kind }) => kind !== 'prompt')] : held.leading;
  const others = added.filter(({ kind }) => kind !== 'prompt');
  const [tail, length] = [held.tail.concat(others), held.length + lengthOf(others)];
  return { ...held, leading, tail, length, lastSeq, revision };
}

/** A body is a slice of its request's text, all of which would stay in memory with it. */
const detached = (row: LogRow): LogRow => ({ ...row, body: Buffer.from(row.body).toString() });

function logOf(thread: ThreadHead, { tools, leading, compaction, compactedAt, tail, complete, opener }: Held): Log {
  return {
    tools,
    leading,
    compaction,
    tail,
    complete,
    opener,
    lastSeq: thread.lastSeq,
    messageTotal: thread.messageCount - thread.promptCount,
    tokenTotal: thread.tokenTotal,
    edits: Edits.of(thread).changedThrough(Math.max(compactedAt, thread.promptSeq ?? 0)),
  };
}
