// Runs the steps over a history, or over the rest of one after a cut.
import type { CallPart } from '../formats/message.js';
import { repairOf, type Repair } from './steps/repair.js';
import type { Context, History, Report } from './steps/step.js';
import { STEPS } from './steps/steps.js';

/** A step's context, less the places that it reports to. */
export type Setting = Omit<Context, 'report' | 'reportPending'>;

/** What each step carries, in the order of the steps. */
export type Carried = readonly unknown[];

export const NOTHING_CARRIED: Carried = STEPS.map(({ carry }) => carry.initial);

export interface Mended {
  /** What each step was given, and last of all `history`. */
  stages: readonly History[];
  history: History;
  repairs: Repair[];
  pending: CallPart[];
}

export const reportTo =
  (repairs: Repair[]): Report =>
  (code, message, detail, media) =>
    void repairs.push(repairOf(code, message, detail, media));

export const quietly = (setting: Setting): Context => ({ ...setting, report() {}, reportPending() {} });

export function mend(given: History, setting: Setting, carried = NOTHING_CARRIED): Mended {
  const repairs: Repair[] = [];
  const pending: CallPart[] = [];
  const context: Context = { ...setting, report: reportTo(repairs), reportPending: (call) => void pending.push(call) };
  const stages = [given];
  let history = given;
  for (const [index, step] of STEPS.entries()) {
    history = step.mend(history, context, carried[index]);
    stages.push(history);
  }
  return { stages, history, repairs, pending };
}
