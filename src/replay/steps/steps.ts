import { carryContent } from './carry-content.js';
import { dropEmpty } from './drop-empty.js';
import { fillReasoning, signCalls } from './fill-thinking.js';
import { keepReasoningItems } from './keep-reasoning-items.js';
import { keepThinking } from './keep-thinking.js';
import { labelTools } from './label-tools.js';
import { deliverLateResults } from './late-results.js';
import { limitCacheMarkers } from './limit-cache-markers.js';
import { moveResultMedia } from './move-result-media.js';
import { pairServerTools } from './pair-server-tools.js';
import { pairTools } from './pair-tools.js';
import { placeSystem } from './place-system.js';
import { shapeMessages, trimPrefill } from './shape-messages.js';
import { shapeTurns, startWithUser } from './shape-turns.js';
import type { Step } from './step.js';
import { supersede } from './supersede.js';
import { dropTrailingThinking } from './trailing-thinking.js';

/** A replay's steps, in order. Whatever leaves a message out comes before whatever depends on its neighbours. */
export const STEPS: readonly Step[] = [
  // What is sent at all
  pairTools, // first, while every message still shows where a turn began
  pairServerTools,
  keepThinking, // after pairing, which may take away the call that it led to
  keepReasoningItems,
  carryContent,
  dropEmpty, // after all that can leave a message hollow
  dropTrailingThinking, // an empty message may have hidden that a turn ends on it
  supersede, // two user messages are neighbours only once an empty reply between them has gone

  // How it is spelt
  labelTools, // only calls that are sent use up an id
  deliverLateResults, // needs their calls' final ids
  moveResultMedia, // adds user messages, so it comes before turns are shaped

  // How it is arranged
  placeSystem, // may turn system text into user messages too
  shapeTurns,
  startWithUser,
  shapeMessages, // merging has settled what each message holds
  trimPrefill,

  // What is counted or added in the final messages
  limitCacheMarkers,
  signCalls,
  fillReasoning,
];
