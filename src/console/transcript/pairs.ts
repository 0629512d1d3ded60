import { isCall, isResult, type Message, type Part } from '../../formats/message.js';
import { OpenCalls } from '../../replay/steps/open-calls.js';
import { toolSteps } from '../../replay/steps/tool-steps.js';
import type { PlaceView } from './transcript.dto.js';

/** For each call and result, where the other one is stored. The replay's own step decides what belongs together. */
export function pairsIn(history: readonly Message[]): Map<Part, PlaceView | undefined> {
  const places = new Map<Part, PlaceView>();
  let index = 0;
  for (const { seq, parts, continues } of history) {
    // The pieces of one stored message are shown as one list of parts.
    if (!continues) index = 0;
    for (const part of parts) places.set(part, { seq: seq ?? 0, index: index++ });
  }

  const pairs = new Map<Part, PlaceView | undefined>();
  const withoutPrompts = history.filter(({ kind }) => kind !== 'prompt');
  for (const { said, replies } of toolSteps(withoutPrompts, () => {}).steps) {
    const open = new OpenCalls<null>();
    for (const call of said.flatMap(({ parts }) => parts.filter(isCall))) open.add(call, null);
    for (const result of replies.flatMap(({ parts }) => parts.filter(isResult))) {
      const call = open.take(result)?.call;
      if (call) pairs.set(call, places.get(result)).set(result, places.get(call));
    }
  }
  return pairs;
}
