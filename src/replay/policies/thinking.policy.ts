import { Injectable } from '@nestjs/common';
import type { Target } from '../../formats/target.js';
import type { Log } from '../../history/log/log.js';
import { fillReasoning, signCalls } from '../steps/fill-thinking.js';
import { keepReasoningItems } from '../steps/keep-reasoning-items.js';
import { keepThinking } from '../steps/keep-thinking.js';
import type { Context, History } from '../steps/step.js';
import type { Tally } from '../steps/tally.js';
import { thinkingMode, type ThinkingMode } from '../steps/thinking-mode.js';

export type Edits = Pick<Log, 'editedThrough' | 'deletedThrough'>;

/** Which thinking goes back, and what stands in where a model misses its own. */
@Injectable()
export class ThinkingPolicy {
  keep(history: History, edits: Edits, context: Context): History {
    return keepReasoningItems(keepThinking(history, edits.editedThrough, context), edits.deletedThrough, context);
  }

  fill(history: History, context: Context): History {
    return fillReasoning(signCalls(history, context), context);
  }

  mode(end: History, tally: Tally, target: Target): ThinkingMode {
    return thinkingMode(end, tally, target);
  }
}
