import { Injectable } from '@nestjs/common';
import { Settings } from '../../config/settings.js';
import type { ReplayOptions } from '../replay.dto.js';
import { limitCacheMarkers } from '../steps/limit-cache-markers.js';
import { moveResultMedia } from '../steps/move-result-media.js';
import { placeSystem } from '../steps/place-system.js';
import { shapeMessages, trimPrefill } from '../steps/shape-messages.js';
import { shapeTurns } from '../steps/shape-turns.js';
import type { Context, History } from '../steps/step.js';
import { supersede } from '../steps/supersede.js';

/** Which user messages still stand, and the order and grouping of messages that the target wants. */
@Injectable()
export class TurnPolicy {
  constructor(private readonly settings: Settings) {}

  supersede(history: History, options: ReplayOptions, context: Context): History {
    return supersede(history, options.supersede ?? this.settings.SUPERSEDE, context);
  }

  shape(history: History, context: Context): [system: History, history: History] {
    const placed = placeSystem(moveResultMedia(history, context), context);
    const shaped = trimPrefill(shapeMessages(shapeTurns(placed.history, context), context), context);
    return limitCacheMarkers(placed.system, shaped, context);
  }
}
