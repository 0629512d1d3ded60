import type { Compaction, Message, Place, Repair } from '../answers.js';
import type { Api } from '../api.js';
import { longText } from '../lib/bounded.js';
import { badge, fold } from '../lib/dom.js';
import { MessageRow } from './message-row.js';
import type { Stretch } from './stretch.js';

/** The rows on screen. One whose message has not changed is kept, with whatever the reader has unfolded. */
export class Rows {
  private rows = new Map<string, MessageRow>();
  private repairs = new Map<number | null, Repair[]>();

  constructor(
    private readonly api: Api,
    private readonly threadId: string,
    private readonly signal: AbortSignal,
  ) {}

  of({ messages, compactions }: Stretch): HTMLElement[] {
    const { api, threadId, signal } = this;
    const bySeq = new Map(messages.map((message) => [message.seq, message]));
    const partAt = ({ seq, index }: Place) => bySeq.get(seq)?.parts[index];
    const before = this.rows;
    this.rows = new Map();
    return messages.flatMap((message, index) => {
      const key = looksOf(message, bySeq);
      const row = before.get(key) ?? new MessageRow(message, { api, threadId, signal, partAt });
      this.rows.set(key, row);
      if (!before.has(key)) row.annotate(this.repairs.get(message.seq) ?? []);
      const next = messages[index + 1]?.seq ?? message.seq + 1;
      const marks = compactions.filter(({ throughSeq }) => throughSeq >= message.seq && throughSeq < next);
      return [row.element, ...marks.reverse().map((mark) => compactionMark(mark, mark === compactions[0]))];
    });
  }

  annotate(repairs: Repair[]): void {
    this.repairs = Map.groupBy(repairs, ({ seq }) => seq);
    for (const row of this.rows.values()) row.annotate(this.repairs.get(row.seq) ?? []);
  }

  /** Whether the message is on screen. `nearest` settles for the next one, in case it was deleted. */
  reveal(seq: number, match: 'exact' | 'nearest' = 'exact'): boolean {
    const rows = [...this.rows.values()];
    const row =
      match === 'exact' ? rows.find((row) => row.seq === seq) : (rows.find((row) => row.seq >= seq) ?? rows.at(-1));
    if (!row?.element.isConnected) return false;
    for (const other of rows) other.element.ariaCurrent = other === row ? 'true' : null;
    row.element.focus({ preventScroll: true });
    row.element.scrollIntoView({ block: 'start' });
    return true;
  }

  hasFocus(): boolean {
    return [...this.rows.values()].some(({ element }) => element.contains(document.activeElement));
  }
}

/** A row shows its message, and the results of its calls if they are on screen. */
function looksOf(message: Message, onScreen: Map<number, Message>): string {
  const pairs = message.parts.map((part) => 'pair' in part && onScreen.has(part.pair?.seq ?? 0));
  return JSON.stringify([message, pairs]);
}

const compactionMark = ({ throughSeq, summary }: Compaction, inUse: boolean) =>
  fold('compaction', [`Compacted through #${throughSeq}`, badge(inUse ? 'summary in use' : 'replaced')], () =>
    longText(summary),
  );
