import { Injectable } from '@nestjs/common';
import type { CallPart } from '../../formats/message.js';
import type { ReplayOptions } from '../replay.dto.js';
import { labelTools } from '../steps/label-tools.js';
import { pairServerTools } from '../steps/pair-server-tools.js';
import { pairTools } from '../steps/pair-tools.js';
import type { Context, History } from '../steps/step.js';

/** Each call has one result, and ids, names and arguments that the target takes. */
@Injectable()
export class ToolPolicy {
  pair(history: History, options: ReplayOptions, context: Context): { history: History; pending: CallPart[] } {
    const paired = pairTools(history, options.unansweredCalls ?? 'answer', context);
    return { ...paired, history: pairServerTools(paired.history, context) };
  }

  label(history: History, context: Context): History {
    return labelTools(history, context);
  }
}
