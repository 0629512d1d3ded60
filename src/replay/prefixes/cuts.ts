// Cuts a mended history in two, where all the steps agree that the front is finished. It knows no step by name.
import type { Message } from '../../formats/message.js';
import { quietly, type Carried, type Mended, type Setting } from '../mend.js';
import type { History } from '../steps/step.js';
import { STEPS } from '../steps/steps.js';

export interface Cut {
  front: Pick<Mended, 'history' | 'repairs'>;
  rest: Pick<Mended, 'history' | 'repairs'>;
  /** What the steps take from the front into the rest. */
  carried: Carried;
}

/** Whether a cut can stand in front of this index: between a user's or a tool's message and the model's. */
export function canCutAt(history: History, at: number): boolean {
  const [before, after] = [history[at - 1], history[at]];
  if (!before || after?.role !== 'assistant' || before.seq === null || before.seq === after.seq) return false;
  return before.role === 'user' || before.role === 'tool';
}

/** Cuts in front of index `at` of what the steps were given. Undefined if a step blurred that place, or forbids it. */
export function cutAt(mended: Mended, at: number, carriedBefore: Carried, setting: Setting): Cut | undefined {
  const laterSeqs = new Set(mended.stages[0]?.slice(at).map(({ seq }) => seq));
  const places = mended.stages.map((stage) => placeOfCut(stage, laterSeqs));
  if (places.includes(-1)) return undefined;

  const fronts = mended.stages.map((stage, index) => stage.slice(0, places[index]));
  const context = quietly(setting);
  const carried = STEPS.map(({ carry }, index) => {
    const [given = [], mendedFront = []] = fronts.slice(index);
    const next = mended.stages[index]?.[given.length] as Message;
    return carry.across(carriedBefore[index], { given, mended: mendedFront, next }, context);
  });
  if (carried.includes(undefined)) return undefined;

  const { history, repairs } = mended;
  return {
    front: { history: history.slice(0, places.at(-1)), repairs: repairs.filter(({ seq }) => !laterSeqs.has(seq)) },
    rest: { history: history.slice(places.at(-1)), repairs: repairs.filter(({ seq }) => laterSeqs.has(seq)) },
    carried,
  };
}

/** Whether mending only what follows the cut in front of message `seq` gave what mending the whole would have. */
export function cutHolds({ stages }: Mended, seq: number | null, carried: Carried, setting: Setting): boolean {
  if (!stages.every(([first]) => first?.seq === seq && first.role === 'assistant')) return false;
  const context = quietly(setting);
  return STEPS.every(({ carry }, index) => carry.holdsFor?.(carried[index], stages[index] ?? [], context) ?? true);
}

/** -1 if the cut is gone from this stage, or a message has moved across it. */
function placeOfCut(stage: History, laterSeqs: ReadonlySet<number | null>): number {
  const [seq] = laterSeqs;
  // The comparison is only a short cut. Alone, it would misjudge a system prompt that was stored later.
  const isLater = (message: Message) => (message.seq ?? 0) >= (seq ?? 0) && laterSeqs.has(message.seq);
  const at = stage.findIndex(isLater);
  const staysLater = stage.slice(at).every((message) => message.seq === null || isLater(message));
  return stage[at]?.seq === seq && canCutAt(stage, at) && staysLater ? at : -1;
}
