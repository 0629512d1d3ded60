import { Injectable } from '@nestjs/common';
import { Settings } from '../../config/settings.js';
import type { Db } from '../../database/database.js';
import { opensExchange, type Message } from '../../formats/message.js';
import { tooLarge } from '../../http/problem.js';
import { MessagesRepository } from '../messages/messages.repository.js';
import type { ThreadHead } from '../threads/recent-threads.js';
import { lengthOf, type Log, type Reach } from './log.js';
import { neutralOf, neutralsOf } from './neutral.js';

export interface Tail extends Pick<Log, 'tail' | 'complete' | 'opener'> {
  /** The size of its stored text. */
  length: number;
}

export const NO_TAIL: Tail = { tail: [], length: 0, complete: false };

export const PAGE_ROWS = 2000;

/** Reads a thread's messages backwards from its end. */
@Injectable()
export class TailReader {
  constructor(
    private readonly messages: MessagesRepository,
    private readonly settings: Settings,
  ) {}

  /** Shortens a tail to just what `reach` asks, so that no replay depends on what was in memory. Undefined if it lacks some. */
  trim(whole: Tail, reach: Reach): Tail | undefined {
    const start = startOf(whole.tail, reach);
    if (start < 0 && !whole.complete) return undefined;
    const trimmed = shorten(whole, start);
    this.checkSize(trimmed.length);
    return trimmed;
  }

  /** Like `trim`, but it reads what is lacking, back to `floor` at most. */
  async fit(db: Db, thread: ThreadHead, floor: number, from: Tail, reach: Reach): Promise<Tail> {
    const tail = this.trim(from, reach);
    if (!tail) return this.fit(db, thread, floor, await this.lengthen(db, thread, floor, from, reach), reach);
    if (knowsOpener(tail)) return tail;
    return { ...tail, opener: await this.openerBefore(db, thread, floor, tail.tail[0]?.seq ?? 0) };
  }

  private async lengthen(
    db: Db,
    thread: ThreadHead,
    after: number,
    { tail, length }: Tail,
    reach: Reach,
  ): Promise<Tail> {
    this.checkSize(length);
    const before = tail[0]?.seq ?? thread.lastSeq + 1;
    const limit = rowsFor(thread, reach, tail.filter(({ continues }) => !continues).length);
    const page = await this.messages.logPage(db, thread, { after, before, order: 'desc', isPrompt: false, limit });
    const older = neutralsOf(page.rows.reverse());
    return { tail: older.concat(tail), length: length + lengthOf(older), complete: !page.more, opener: undefined };
  }

  private async openerBefore(db: Db, thread: ThreadHead, after: number, before: number): Promise<Message | undefined> {
    for await (const row of this.messages.scan(db, thread, { after, before, order: 'desc', role: 'user', limit: 1 })) {
      const opener = neutralOf(row).findLast(opensExchange);
      if (opener) return opener;
    }
    return undefined;
  }

  private checkSize(length: number): void {
    const { MAX_REPLAY_BYTES: limit } = this.settings;
    if (length <= limit) return;
    throw tooLarge(
      `This needs more than ${limit} bytes of the history (MAX_REPLAY_BYTES). Compact the thread, or replay with maxTokens or maxMessages alone.`,
    );
  }
}

/** A window inside a long exchange begins with the message that opened it. */
export const knowsOpener = ({ tail, complete, opener }: Tail): boolean =>
  complete || !!opener || tail.some(opensExchange);

function shorten(whole: Tail, start: number): Tail {
  if (start <= 0) return whole;
  const cut = whole.tail.slice(0, start);
  const opener = cut.findLast(opensExchange) ?? whole.opener;
  return { tail: whole.tail.slice(start), length: whole.length - lengthOf(cut), complete: false, opener };
}

/** The index of the stored message from which the tail passes `reach`, or -1 if all of it does not. */
function startOf(tail: readonly Message[], reach: Reach): number {
  if (reach.tokens === Infinity && reach.messages === Infinity) return -1;
  let [tokens, messages] = [0, 0];
  return tail.findLastIndex((message) => {
    tokens += message.tokens;
    return !message.continues && (++messages > reach.messages || tokens > reach.tokens);
  });
}

/** A guess at how many more rows `reach` needs, from the thread's average. */
function rowsFor({ messageCount, tokenTotal }: ThreadHead, reach: Reach, held: number): number {
  const byTokens = Math.ceil((reach.tokens * 1.25 * (messageCount + 1)) / (tokenTotal + 1)) + 16;
  return Math.min(PAGE_ROWS, reach.messages + 1 - held, Math.max(byTokens, held));
}
