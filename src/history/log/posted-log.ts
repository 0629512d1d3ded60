import type { Draft } from '../append/drafts.js';
import { Edits } from '../edits/edits.js';
import type { Log } from './log.js';
import { neutralOf } from './neutral.js';

/** The log that these messages would make in a new thread. */
export function postedLog(drafts: readonly Draft[]): Log {
  const messages = drafts.flatMap(({ row, readings }, index) => neutralOf({ ...row, seq: index + 1 }, readings));
  const firstTurn = messages.findIndex((message) => message.role !== 'system');
  const start = firstTurn < 0 ? messages.length : firstTurn;
  const counted = drafts.filter(({ row }) => !row.isPrompt);
  return {
    leading: messages.slice(0, start),
    tail: messages.slice(start),
    complete: true,
    lastSeq: drafts.length,
    messageTotal: counted.length,
    tokenTotal: counted.reduce((total, { row }) => total + row.tokens, 0),
    edits: Edits.NONE,
  };
}
