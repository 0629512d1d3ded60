// A step is a pure function from a history to a history, which reports each change that it makes.
import type { CallPart, Message } from '../../formats/message.js';
import type { Target } from '../../formats/target.js';
import type { SentTools } from '../tools/sent-tools.js';
import type { repairOf } from './repair.js';

export type History = readonly Message[];

export const UNANSWERED_CALLS = ['answer', 'drop'] as const;
export const CACHE_MARKERS = ['stored', 'auto', 'none'] as const;

/** The caller's choices, with their defaults filled in. */
export interface StepOptions {
  supersede: 'repeats' | 'all' | 'none';
  unansweredCalls: (typeof UNANSWERED_CALLS)[number];
  cacheMarkers: (typeof CACHE_MARKERS)[number];
}

/** What the thread's edits mean for a message. */
export interface EditEffects {
  changedBefore(message: Message): boolean;
  deletedBefore(message: Message): boolean;
}

export type Report = (...repair: Parameters<typeof repairOf>) => void;

export interface Context extends Target {
  options: StepOptions;
  edits: EditEffects;
  tools: Pick<SentTools, 'names' | 'markers'>;
  report: Report;
  /** Names a call that the caller has yet to run. */
  reportPending: (call: CallPart) => void;
}

/** The messages between two cuts, as a step was given them and as it left them. */
export interface Stretch {
  given: History;
  mended: History;
  /** The assistant's message that the step was given next. */
  next: Message;
}

/**
 * What a step takes across a cut. A cut stands in front of an assistant's message that follows a user's or a tool's.
 * What lies before it is mended once and cached, and later replays hand the step only the rest, with this.
 */
export interface Carry<T> {
  /** For the start of a history. */
  initial: T;
  /** What the step knows after `stretch`. Undefined forbids the cut: the step is in the middle of something. */
  across(carried: T, stretch: Stretch, context: Context): T | undefined;
  /** False if `rest` changes what the step makes of the messages before the cut. */
  holdsFor?(carried: T, rest: History, context: Context): boolean;
}

export interface Step<T = unknown> {
  mend(history: History, context: Context, carried: T): History;
  carry: Carry<T>;
}

export const carrying = <T>(carry: Carry<T>, mend: Step<T>['mend']): Step<T> => ({ carry, mend });

/** A step that never looks across a cut, and treats the first message like any other. */
export const local = (mend: (history: History, context: Context) => History): Step =>
  carrying({ initial: null, across: () => null }, mend);

/** For a step that must know whether its messages are the first of the history. */
export const AT_START: Carry<boolean> = { initial: true, across: () => false };

/** For a step that must know the ids that came before. */
export const idsSeen = (idsIn: (stretch: Stretch, context: Context) => string[]): Carry<ReadonlySet<string>> => ({
  initial: new Set(),
  across: (seen, stretch, context) => new Set([...seen, ...idsIn(stretch, context)]),
});
