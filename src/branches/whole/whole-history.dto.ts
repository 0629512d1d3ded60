import type { Answer } from '../../history/append/append.planner.js';
import { OR_NULL, Shows } from '../../http/describe.js';

export class WholeHistoryView {
  @Shows('integer', "The thread's `lastSeq` afterwards.") lastSeq!: number;
  @Shows('integer', 'How many messages were stored, a new system prompt included.') added!: number;
  @Shows('string', 'The branch that this request set aside.', OR_NULL) branchId!: string | null;
}

export const wholeHistoryView = ({ lastSeq, results, branchId = null }: Answer): WholeHistoryView => ({
  lastSeq,
  added: results.length,
  branchId,
});
