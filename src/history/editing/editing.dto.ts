import { Example, MAY_LACK, OR_NULL, Shows } from '../../http/describe.js';
import { Flag, Name, Whole } from '../../http/fields.js';
import { ThreadView } from '../threads/threads.dto.js';

@Example({ throughSeq: 1 })
export class ForkInput {
  @Whole('The last message to copy; by default all are.', 0) throughSeq?: number;
  @Name("The fork's id; by default a new one.") id?: string;
}

@Example({ throughSeq: 1 })
export class RewindInput {
  @Whole('The last message to keep; 0 keeps none.', 0, undefined, { required: true }) throughSeq!: number;
  @Flag('Set the later messages aside as a branch, and erase nothing.') keep?: boolean;
}

export class RewindView extends ThreadView {
  @Shows('integer', 'How many messages were erased, those of branches included.') removed!: number;
  @Shows('string', 'With `keep`: the new branch, or null if there was nothing to set aside.', {
    ...MAY_LACK,
    ...OR_NULL,
  })
  branchId?: string | null;
}
