import { Injectable } from '@nestjs/common';
import { textPart, type Message } from '../../formats/message.js';
import type { Edits } from '../../history/edits/edits.js';
import type { Log, Reach } from '../../history/log/log.js';
import { Problem } from '../../http/problem.js';
import { reportTo } from '../mend.js';
import type { ReplayOptions } from '../replay.dto.js';
import { made, tokensIn } from '../steps/messages.js';
import type { Repair } from '../steps/repair.js';
import { shortenResults } from '../steps/shorten-results.js';
import type { History, Report } from '../steps/step.js';
import { Window, type Budget, type Cut } from '../steps/window.js';

/** What the steps are to mend. */
export interface Selection {
  history: History;
  /** The thread's edits, and those that selecting has made. */
  edits: Edits;
  repairs: Repair[];
}

/** Which part of the log is sent: the compaction's cutoff and summary, shortened results, and the window. */
@Injectable()
export class WindowPolicy {
  /** How much of the log's end `select` needs. Twice the budget shows when the window last stepped. */
  reach({ maxTokens, maxMessages, maxToolResultChars }: ReplayOptions): Reach {
    // Shortening moves every position on the grid, so the stored totals do not help.
    const tokens = maxTokens && !maxToolResultChars ? maxTokens * 2 : Infinity;
    return { tokens, messages: maxMessages && !(maxTokens && maxToolResultChars) ? maxMessages * 2 : Infinity };
  }

  /** `ceiling` stands in for the token budget when repairs have made a larger window too large. */
  select(log: Log, options: ReplayOptions, toolTokens: number, ceiling?: number): Selection {
    const repairs: Repair[] = [];
    const report = reportTo(repairs);
    const pinned = [...log.leading, ...summaryOf(log, report)];
    const limit = options.maxToolResultChars;
    const messages = limit ? log.tail.map((message) => shortenResults(message, limit)) : log.tail;
    const budgets = budgetsOf(log, messages, options, toolTokens + tokensIn(pinned), ceiling);
    const { start, opener, edits } = budgets.length
      ? cutWindow(log, messages, budgets, report)
      : { start: 0, edits: log.edits };

    for (let index = start; limit && index < messages.length; index++) {
      const message = messages[index] as Message;
      if (message !== log.tail[index]) report('result_shortened', message, `Cut to ${limit} characters.`);
    }
    return { history: pinned.concat(opener ?? [], messages.slice(start)), edits, repairs };
  }
}

export function summaryOf({ compaction }: Pick<Log, 'compaction'>, report?: Report): Message[] {
  if (!compaction) return [];
  const summary: Message = { ...made('user', [textPart(compaction.summary)], compaction.throughSeq), kind: 'summary' };
  report?.('compacted', summary, `A summary stands in for the messages through ${compaction.throughSeq}.`);
  return [summary];
}

function budgetsOf(log: Log, messages: History, options: ReplayOptions, pinnedTokens: number, ceiling?: number) {
  const budgets: Budget[] = [];
  if (options.maxMessages) {
    const weigh = ({ continues }: Message) => (continues ? 0 : 1);
    budgets.push({ limit: options.maxMessages, reserved: log.leading.length, weigh, total: log.messageTotal });
  }
  if (options.maxTokens) {
    const total = messages === log.tail ? log.tokenTotal : tokensIn(messages);
    budgets.push({ limit: options.maxTokens, reserved: pinnedTokens, ceiling, weigh: ({ tokens }) => tokens, total });
  }
  return budgets;
}

function cutWindow(log: Log, messages: History, budgets: Budget[], report: Report): Cut & { edits: Edits } {
  const window = new Window({ messages, complete: log.complete, opener: log.opener }, budgets);
  const cut = window.cut(messages.length);
  if (!cut) {
    const detail = 'The tools, the system messages, the summary and the newest step do not fit the budget.';
    throw new Problem(409, 'budget_too_small', detail);
  }
  const edits = log.edits.inWindow();
  if (!cut.start && log.complete) return { start: 0, edits };

  const but = cut.opener ? `, except message ${cut.opener.seq}, which began the exchange` : '';
  const first = messages[cut.start] ?? { seq: null };
  report('windowed', first, `Earlier messages do not fit the budget and were left out${but}.`);
  // The log does not show when repairs first pushed the window on, so no thinking is known to have been made in it.
  const pushedOn = budgets.some(({ ceiling }) => ceiling !== undefined);
  const steppedAt = pushedOn ? log.lastSeq : (messages[window.lengthAtStep(cut) - 1]?.seq ?? 0);
  return { ...cut, edits: edits.changedThrough(steppedAt) };
}
