import { Injectable } from '@nestjs/common';
import type { LRUCache } from 'lru-cache';
import { Settings } from '../../config/settings.js';
import type { Db } from '../../database/database.js';
import { opensExchange, type Message } from '../../formats/message.js';
import { Problem } from '../../http/problem.js';
import { summaryOf, type Compaction } from '../compactions/compaction.entity.js';
import { CompactionsRepository } from '../compactions/compactions.repository.js';
import { MessagesRepository, type LogRow } from '../messages/messages.repository.js';
import type { ThreadHead } from '../threads/recent-threads.js';
import type { Log, Reach } from './log.js';
import { neutralOf } from './neutral.js';
import { ReplayCaches } from './replay-caches.js';

/** A log as read so far. It is never changed in place, so requests can share it. */
interface Held extends Pick<
  Log,
  'leading' | 'compaction' | 'tail' | 'complete' | 'opener' | 'lastSeq' | 'revision' | 'editedThrough'
> {
  promptSeq: number | null;
  /** The tail begins after this `seq`. */
  floor: number;
  /** The size of the tail's text. */
  bytes: number;
}

const PAGE_ROWS = 2000;
/** What a message takes in memory beyond its text, in the units of REPLAY_CACHE_BYTES. */
const MESSAGE_OVERHEAD = 250;

const bytesOf = (messages: readonly Message[]) => messages.reduce((sum, { text }) => sum + (text?.length ?? 0), 0);

/**
 * Reads the end of a thread's log. What it has parsed stays in memory, so the next turn reads only what is new.
 * The thread's row, which the caller has just read or written, says whether that copy still holds.
 */
@Injectable()
export class LogReader {
  private readonly cache?: LRUCache<number, Held>;

  constructor(
    private readonly messages: MessagesRepository,
    private readonly compactions: CompactionsRepository,
    private readonly settings: Settings,
    caches: ReplayCaches,
  ) {
    const sizeOf = ({ leading, tail, bytes, compaction }: Held) =>
      bytesOf(leading) + bytes + (compaction?.summary.length ?? 0) + (tail.length + 4) * MESSAGE_OVERHEAD;
    this.cache = caches.create(sizeOf);
  }

  /** `appended` are the thread's last rows, if the caller has just written them. */
  async read(db: Db, thread: ThreadHead, reach: Reach, appended: readonly LogRow[] = []): Promise<Log> {
    const current = await this.catchUp(db, thread, this.cache?.get(thread.pk), appended);
    const start = current ?? (await this.begin(db, thread, await this.newestCompaction(db, thread)));
    const held = await this.fit(db, thread, start, reach);
    this.cache?.set(thread.pk, held);
    return { ...logOf(thread, held), threadPk: thread.pk };
  }

  /** The log as it was when `lastSeq` was its newest message. */
  async readAsOf(db: Db, now: ThreadHead, lastSeq: number, reach: Reach): Promise<Log> {
    const prompts = await this.messages.logPage(db, now, {
      before: lastSeq + 1,
      order: 'desc',
      isPrompt: true,
      limit: 1,
    });
    const totals = await this.messages.totals(db, now, lastSeq);
    const thread = { ...now, ...totals, lastSeq, promptSeq: prompts.rows[0]?.seq ?? null };
    const held = await this.begin(db, thread, await this.compactions.newest(db, now, { madeBeforeSeq: lastSeq }));
    return logOf(thread, await this.fit(db, thread, held, reach));
  }

  /** The log as if it had only the compactions that end before `seq`. */
  async readAround(db: Db, thread: ThreadHead, seq: number, reach: Reach): Promise<Log> {
    const held = await this.begin(db, thread, await this.compactions.newest(db, thread, { endsBeforeSeq: seq }));
    return logOf(thread, await this.fit(db, thread, held, reach));
  }

  private newestCompaction(db: Db, thread: ThreadHead): Promise<Compaction | null> | null {
    return thread.revision ? this.compactions.newest(db, thread) : null;
  }

  private async begin(db: Db, thread: ThreadHead, compaction: Compaction | null): Promise<Held> {
    const { revision, lastSeq, promptSeq } = thread;
    const leading = (await this.messages.leading(db, thread, promptSeq, lastSeq)).map((row) => neutralOf(row));
    const lastNote = leading.findLast((message) => message.kind !== 'prompt');
    return {
      leading,
      compaction: compaction ? { throughSeq: compaction.throughSeq, summary: summaryOf(compaction) } : undefined,
      tail: [],
      bytes: 0,
      complete: false,
      floor: Math.max(lastNote?.seq ?? 0, compaction?.throughSeq ?? 0),
      editedThrough: compaction?.atSeq ?? 0,
      revision,
      lastSeq,
      promptSeq,
    };
  }

  /** Adds what was appended since `held` was read; undefined where it is better to start afresh. */
  private async catchUp(
    db: Db,
    thread: ThreadHead,
    held: Held | undefined,
    appended: readonly LogRow[],
  ): Promise<Held | undefined> {
    const { revision, lastSeq, promptSeq } = thread;
    if (!held?.tail.length || held.revision !== revision || held.lastSeq > lastSeq) return undefined;
    if (held.lastSeq === lastSeq) return held;
    const { rows, more } =
      appended[0]?.seq === held.lastSeq + 1
        ? { rows: appended.map(detached), more: false }
        : await this.messages.logPage(db, thread, { after: held.lastSeq, before: lastSeq + 1, limit: PAGE_ROWS });
    if (more) return undefined;
    const added = rows.map((row) => neutralOf(row));
    const prompt = added.findLast((message) => message.kind === 'prompt');
    const leading = prompt ? [prompt, ...held.leading.filter((message) => message.kind !== 'prompt')] : held.leading;
    const others = added.filter((message) => message.kind !== 'prompt');
    return {
      ...held,
      leading,
      tail: held.tail.concat(others),
      bytes: held.bytes + bytesOf(others),
      lastSeq,
      promptSeq,
    };
  }

  /** Lengthens or shortens the tail to just what `reach` asks, so that no replay depends on what was in memory. */
  private async fit(db: Db, thread: ThreadHead, held: Held, reach: Reach): Promise<Held> {
    let { tail, bytes, complete, opener } = held;
    while (!complete && startOf(tail, reach) < 0) {
      this.checkSize(bytes);
      const before = tail[0]?.seq ?? held.lastSeq + 1;
      const limit = rowsFor(thread, reach, tail.length);
      const page = await this.messages.logPage(db, thread, {
        after: held.floor,
        before,
        order: 'desc',
        isPrompt: false,
        limit,
      });
      const older = page.rows.reverse().map((row) => neutralOf(row));
      [tail, complete, opener] = [older.concat(tail), !page.more, undefined];
      bytes += bytesOf(older);
    }
    const start = startOf(tail, reach);
    if (start > 0) {
      const cut = tail.slice(0, start);
      [tail, complete, opener] = [tail.slice(start), false, cut.findLast(opensExchange) ?? opener];
      bytes -= bytesOf(cut);
    }
    this.checkSize(bytes);
    if (!complete && !tail.some(opensExchange))
      opener ??= await this.openerBefore(db, thread, held.floor, tail[0]?.seq ?? 0);
    return { ...held, tail, bytes, complete, opener };
  }

  private async openerBefore(db: Db, thread: ThreadHead, after: number, before: number): Promise<Message | undefined> {
    for await (const row of this.messages.scan(db, thread, { after, before, order: 'desc', role: 'user', limit: 1 })) {
      const message = neutralOf(row);
      if (opensExchange(message)) return message;
    }
    return undefined;
  }

  private checkSize(bytes: number): void {
    if (bytes <= this.settings.MAX_REPLAY_BYTES) return;
    const detail = `This needs more than ${this.settings.MAX_REPLAY_BYTES} bytes of the history (MAX_REPLAY_BYTES). A replay with maxTokens or maxMessages alone reads less.`;
    throw new Problem(413, 'limit_exceeded', detail);
  }
}

/** A body is a slice of its request's text, all of which would stay in memory with it. */
const detached = (row: LogRow): LogRow => ({ ...row, body: Buffer.from(row.body).toString() });

/** The index from which the tail passes `reach`, or -1 if all of it does not. */
function startOf(tail: readonly Message[], reach: Reach): number {
  if (reach.tokens === Infinity) return Math.max(-1, tail.length - 1 - reach.messages);
  let tokens = 0;
  return tail.findLastIndex(
    (message, index) => (tokens += message.tokens) > reach.tokens || tail.length - index > reach.messages,
  );
}

/** A guess at how many more rows `reach` needs, from the thread's average. */
function rowsFor({ messageCount, tokenTotal }: ThreadHead, reach: Reach, held: number): number {
  const byTokens = Math.ceil((reach.tokens * 1.25 * (messageCount + 1)) / (tokenTotal + 1)) + 16;
  return Math.min(PAGE_ROWS, reach.messages + 1 - held, Math.max(byTokens, held));
}

function logOf(thread: ThreadHead, held: Held): Log {
  return {
    ...held,
    messageTotal: thread.messageCount - thread.promptCount,
    tokenTotal: thread.tokenTotal,
    editedThrough: Math.max(held.editedThrough, held.promptSeq ?? 0, thread.deletedThrough),
    deletedThrough: thread.deletedThrough,
    shiftedThrough: thread.shiftedThrough,
  };
}
