import type { CallPart } from '../../formats/message.js';
import type { History, Repair } from '../steps/step.js';
import { addToTally, NO_TALLY, type Tally } from '../steps/tally.js';
import type { RequestText } from '../steps/write-request.js';

/** What the steps make of a history, or of its end from a seam on. */
export interface Mended extends RequestText {
  system: History;
  history: History;
  repairs: Repair[];
  pending: CallPart[];
}

/** A request as far as it has been written. */
export interface Written {
  chunks: readonly Buffer[];
  repairs: readonly Repair[];
  tally: Tally;
}

export function writeOn(before: Written | undefined, { opening, entries, system, history, repairs }: Mended): Written {
  const start = before ?? {
    chunks: [],
    repairs: [],
    tally: { ...NO_TALLY, tokens: addToTally(NO_TALLY, system).tokens },
  };
  return {
    chunks: [...start.chunks, Buffer.from((before ? ',' : opening) + entries.join())],
    repairs: start.repairs.concat(repairs),
    tally: addToTally(start.tally, history),
  };
}
