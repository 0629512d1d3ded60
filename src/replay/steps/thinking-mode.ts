import { isResult, isThinking, type Message } from '../../formats/message.js';
import { bindsThinkingToHistory } from '../../formats/model-families.js';
import type { Target } from '../../formats/target.js';
import type { History } from './step.js';
import type { Tally } from './tally.js';

export const THINKING_MODES = ['on', 'off', 'any'] as const;
export type ThinkingMode = (typeof THINKING_MODES)[number];

/** What a caller of Claude should do with extended thinking for this request. `end` holds its last exchange. */
export function thinkingMode(end: History, { hasThinking }: Tally, { family }: Target): ThinkingMode {
  if (!bindsThinkingToHistory(family)) return 'any';
  const start = openLoopStart(end)?.parts[0];
  if (start && !isThinking(start)) return 'off';
  return hasThinking ? 'on' : 'any';
}

/** The first assistant message of the tool loop that the history ends in. */
function openLoopStart(history: History): Message | undefined {
  let start: Message | undefined;
  let inLoop = false;
  for (let at = history.length - 1; at >= 0; at--) {
    const message = history[at];
    if (message?.role !== 'assistant')
      inLoop = (inLoop && start !== history[at + 1]) || !!message?.parts.some(isResult);
    else if (inLoop) start = message;
    else break;
  }
  return start;
}
