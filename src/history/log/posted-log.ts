import type { Draft } from '../append/drafts.js';
import type { Log } from './log.js';
import { neutralOf } from './neutral.js';

/** The log that these messages would make in a new thread. */
export function postedLog(drafts: readonly Draft[]): Log {
  const messages = drafts.map(({ row, reading }, index) => neutralOf({ ...row, seq: index + 1 }, reading));
  const firstTurn = messages.findIndex((message) => message.role !== 'system');
  const start = firstTurn < 0 ? messages.length : firstTurn;
  const counted = messages.filter((message) => message.kind !== 'prompt');
  return {
    leading: messages.slice(0, start),
    tail: messages.slice(start),
    complete: true,
    lastSeq: messages.length,
    messageTotal: counted.length,
    tokenTotal: counted.reduce((total, message) => total + message.tokens, 0),
    editedThrough: 0,
    deletedThrough: 0,
    shiftedThrough: 0,
    revision: 0,
  };
}
