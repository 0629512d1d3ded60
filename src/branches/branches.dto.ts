import type { BranchRow } from '../history/branches/branches.repository.js';
import { ThreadView } from '../history/threads/threads.dto.js';
import { OR_NULL, Shows } from '../http/describe.js';

export class BranchView {
  @Shows('string', 'It lasts until all of the branch is current again.') id!: string;
  @Shows('integer', 'The message that it hangs off, on any line; 0 for the start.') afterSeq!: number;
  @Shows('integer', 'Its first message. This orders the versions of a message, whichever is current.')
  firstSeq!: number;
  @Shows('integer', 'How many messages are its own, system prompts included.') messageCount!: number;
  @Shows('time', 'When it was set aside.') createdAt!: Date;
}

export const branchView = ({ id, afterSeq, firstSeq, messageCount, createdAt }: BranchRow): BranchView => ({
  id,
  afterSeq,
  firstSeq,
  messageCount,
  createdAt,
});

export class SwitchView extends ThreadView {
  @Shows('string', 'The branch that now holds what was displaced.', OR_NULL) branchId!: string | null;
}
