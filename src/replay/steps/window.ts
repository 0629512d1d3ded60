// Picks the newest messages that fit a budget. The start lies on a grid that is fixed to the thread's beginning,
// so it holds still while the thread grows, and can be found from the tail alone.
import { opensExchange, type Message } from '../../formats/message.js';
import { safeCuts } from './safe-cuts.js';
import type { History } from './step.js';

export interface Budget {
  /** The limit that the caller set; the grid's step is a third of it. */
  limit: number;
  /** What the leading system messages and the summary take of it. */
  reserved: number;
  /** A lower limit for this attempt, which leaves the grid where it is. */
  ceiling?: number;
  weigh: (message: Message) => number;
  /** The weight of the whole thread up to its newest message. */
  total: number;
}

export interface Tail {
  messages: History;
  /** Nothing lies between these messages and the thread's start or its compaction. */
  complete: boolean;
  /** The last user message before `messages`, if the tail is not complete. */
  opener?: Message;
}

/** Keep the messages from index `start`, after `opener` if the cut lies inside an exchange. */
export interface Cut {
  start: number;
  opener?: Message;
}

/** The first index in [from, to) for which `passes` holds, given that it holds from there on; else `to`. */
function firstWhere(from: number, to: number, passes: (index: number) => boolean): number {
  while (from < to) {
    const middle = (from + to) >>> 1;
    if (passes(middle)) to = middle;
    else from = middle + 1;
  }
  return from;
}

export class Window {
  private readonly scales: { budget: Budget; positions: number[] }[];
  private readonly exchanges: number[] = [];
  private readonly steps: number[] = [];

  constructor(
    private readonly tail: Tail,
    budgets: readonly Budget[],
  ) {
    this.scales = budgets.map((budget) => {
      const positions = [budget.total];
      for (const message of tail.messages.toReversed()) positions.push((positions.at(-1) ?? 0) - budget.weigh(message));
      return { budget, positions: positions.reverse() };
    });
    const safe = safeCuts(tail.messages);
    tail.messages.forEach((message, index) => {
      if (safe[index] && opensExchange(message)) this.exchanges.push(index);
      else if (safe[index] && message.role === 'assistant') this.steps.push(index);
    });
  }

  /** The cut for the thread as it was with only the first `end` messages of the tail; undefined if none fits. */
  cut(end: number): Cut | undefined {
    if (this.tail.complete && this.fits(0, end)) return { start: 0 };
    const onGrid = firstFrom(this.exchanges, this.gridStart(end), end);
    if (onGrid !== undefined) return { start: onGrid };
    const newest = lastBefore(this.exchanges, end);
    if (newest !== undefined && this.fits(newest, end)) return { start: newest };

    const opener = newest === undefined ? this.tail.opener : this.tail.messages[newest];
    const from = Math.max(this.gridStart(end, opener), (newest ?? -1) + 1);
    const start = firstFrom(this.steps, from, end) ?? lastBefore(this.steps, end);
    return start !== undefined && start > (newest ?? -1) && this.fits(start, end, opener)
      ? { start, opener }
      : undefined;
  }

  /** How many messages the tail had when its cut first came to `cut`. */
  lengthAtStep(cut: Cut): number {
    const { length } = this.tail.messages;
    return firstWhere(cut.start + 1, length, (end) => {
      const then = this.cut(end);
      return then?.start === cut.start && then.opener === cut.opener;
    });
  }

  private room({ budget }: Window['scales'][number], opener: Message | undefined): number {
    return (budget.ceiling ?? budget.limit) - budget.reserved - (opener ? budget.weigh(opener) : 0);
  }

  private fits(start: number, end: number, opener?: Message): boolean {
    return this.scales.every(
      (scale) => (scale.positions[end] ?? 0) - (scale.positions[start] ?? 0) <= this.room(scale, opener),
    );
  }

  /** The first index on or after the earliest grid line from which all budgets reach `end`. */
  private gridStart(end: number, opener?: Message): number {
    const starts = this.scales.map((scale) => {
      const { positions, budget } = scale;
      const step = Math.max(1, Math.round((budget.limit - budget.reserved) / 3));
      const line = Math.ceil(((positions[end] ?? 0) - this.room(scale, opener)) / step) * step;
      return firstWhere(0, end, (index) => (positions[index] ?? 0) >= line);
    });
    return Math.max(...starts);
  }
}

function firstFrom(sorted: number[], from: number, end: number): number | undefined {
  const found = sorted[firstWhere(0, sorted.length, (index) => (sorted[index] ?? 0) >= from)];
  return found !== undefined && found < end ? found : undefined;
}

const lastBefore = (sorted: number[], end: number): number | undefined =>
  sorted[firstWhere(0, sorted.length, (index) => (sorted[index] ?? 0) >= end) - 1];
