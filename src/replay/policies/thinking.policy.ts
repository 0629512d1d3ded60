import { Injectable } from '@nestjs/common';
import { fillReasoning, signCalls } from '../steps/fill-thinking.js';
import { keepReasoningItems } from '../steps/keep-reasoning-items.js';
import { keepThinking } from '../steps/keep-thinking.js';
import type { Context, History } from '../steps/step.js';
import { thinkingMode, type ThinkingMode } from '../steps/thinking-mode.js';

/** Which thinking goes back, and what stands in where a model misses its own. */
@Injectable()
export class ThinkingPolicy {
  keep(history: History, edits: { editedThrough: number; deletedThrough: number }, context: Context): History {
    return keepReasoningItems(keepThinking(history, edits.editedThrough, context), edits.deletedThrough, context);
  }

  fill(history: History, context: Context): History {
    return fillReasoning(signCalls(history, context), context);
  }

  mode(history: History, context: Context): ThinkingMode {
    return thinkingMode(history, context);
  }
}
