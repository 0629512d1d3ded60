import type { Part } from '../../formats/message.js';
import type { History } from './step.js';

/** What a replay says about its messages as a whole. It can be carried on from one stretch of them to the next. */
export interface Tally {
  messages: number;
  tokens: number;
  hasCalls: boolean;
  hasThinking: boolean;
  /** The labels of the blocks that only their own format understands. */
  labels: ReadonlySet<string>;
}

export const NO_TALLY: Tally = { messages: 0, tokens: 0, hasCalls: false, hasThinking: false, labels: new Set() };

export function addToTally(before: Tally, history: History): Tally {
  const tally = { ...before, messages: before.messages + history.length, labels: new Set(before.labels) };
  const look = (part: Part) => {
    if (part.kind === 'call') tally.hasCalls = true;
    else if (part.kind === 'thinking') tally.hasThinking = true;
    else if (part.kind === 'opaque') tally.labels.add(part.label);
    else if (part.kind === 'result') part.content.forEach(look);
  };
  for (const { tokens, parts } of history) {
    tally.tokens += tokens;
    parts.forEach(look);
  }
  return tally;
}
