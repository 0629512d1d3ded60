import { Injectable } from '@nestjs/common';
import { textPart, type Message } from '../../formats/message.js';
import type { Log, Reach } from '../../history/log/log.js';
import { Problem } from '../../http/problem.js';
import type { ReplayOptions } from '../replay.dto.js';
import { shortenResults } from '../steps/shorten-results.js';
import { made, type Context, type History } from '../steps/step.js';
import { Window, type Budget } from '../steps/window.js';

const sum = (history: History, weigh: Budget['weigh']) => history.reduce((total, message) => total + weigh(message), 0);
const tokensOf = (message: Message) => message.tokens;

/** Which part of the log is sent: the compaction's cutoff and summary, shortened results, and the window. */
@Injectable()
export class WindowPolicy {
  /** How much of the log's end `select` needs. Twice the budget shows when the window last stepped. */
  reach({ maxTokens, maxMessages, maxToolResultChars }: ReplayOptions): Reach {
    // Shortening moves every position on the grid, so the stored totals do not help.
    const tokens = maxTokens && !maxToolResultChars ? maxTokens * 2 : Infinity;
    return { tokens, messages: maxMessages && !(maxTokens && maxToolResultChars) ? maxMessages * 2 : Infinity };
  }

  /**
   * `editedThrough` is the last message stored before the history in front of it changed.
   * `ceiling` stands in for the token budget when repairs have made a larger window too large.
   */
  select(
    log: Log,
    options: ReplayOptions,
    ceiling: number | undefined,
    context: Context,
  ): { history: History; editedThrough: number } {
    const pinned = [...log.leading, ...this.summary(log, context)];
    const limit = options.maxToolResultChars;
    const messages = limit ? log.tail.map((message) => shortenResults(message, limit)) : log.tail;
    const keepFrom = (start: number, opener: History = []) => {
      const kept = messages.slice(start);
      kept.forEach((message, index) => {
        if (message !== log.tail[start + index])
          context.report('result_shortened', message, `Cut to ${limit} characters.`);
      });
      return pinned.concat(opener, kept);
    };

    const budgets: Budget[] = [];
    if (options.maxMessages) {
      budgets.push({
        limit: options.maxMessages,
        reserved: log.leading.length,
        weigh: () => 1,
        total: log.messageTotal,
      });
    }
    if (options.maxTokens) {
      const total = limit ? sum(messages, tokensOf) : log.tokenTotal;
      budgets.push({ limit: options.maxTokens, reserved: sum(pinned, tokensOf), ceiling, weigh: tokensOf, total });
    }
    if (!budgets.length) return { history: keepFrom(0), editedThrough: log.editedThrough };

    const window = new Window({ messages, complete: log.complete, opener: log.opener }, budgets);
    const cut = window.cut(messages.length);
    if (!cut) {
      throw new Problem(
        409,
        'budget_too_small',
        'The system messages, the summary and the newest step do not fit the budget.',
      );
    }
    const editedThrough = Math.max(log.editedThrough, log.shiftedThrough);
    if (!cut.start && log.complete) return { history: keepFrom(0), editedThrough };
    const first = messages[cut.start] ?? { seq: null };
    const but = cut.opener ? `, except message ${cut.opener.seq}, which began the exchange` : '';
    context.report('windowed', first, `Earlier messages do not fit the budget and were left out${but}.`);
    // The log does not show when repairs first pushed the window on, so no thinking is known to have been made in it.
    const steppedAt = ceiling === undefined ? (messages[window.lengthAtStep(cut) - 1]?.seq ?? 0) : log.lastSeq;
    return {
      history: keepFrom(cut.start, cut.opener && [cut.opener]),
      editedThrough: Math.max(editedThrough, steppedAt),
    };
  }

  private summary({ compaction }: Log, { report }: Context): Message[] {
    if (!compaction) return [];
    const summary: Message = {
      ...made('user', [textPart(compaction.summary)], compaction.throughSeq),
      kind: 'summary',
    };
    report('compacted', summary, `A summary stands in for the messages through ${compaction.throughSeq}.`);
    return [summary];
  }
}
