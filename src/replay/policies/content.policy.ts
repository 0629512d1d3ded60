import { Injectable } from '@nestjs/common';
import { carryContent } from '../steps/carry-content.js';
import { dropEmpty } from '../steps/drop-empty.js';
import type { Context, History } from '../steps/step.js';
import { dropTrailingThinking } from '../steps/trailing-thinking.js';

/** Only content that the target can hold, and no message that this leaves hollow. */
@Injectable()
export class ContentPolicy {
  carry(history: History, context: Context): History {
    return dropTrailingThinking(dropEmpty(carryContent(history, context), context), context);
  }
}
