import { Example, OR_NULL, Shows } from '../../http/describe.js';
import { Choice, Days, Name } from '../../http/fields.js';
import { PageQuery } from '../../http/paging.js';
import { RawJson } from '../../json/exact.js';
import { AUDIT_KINDS, type AuditRecord } from './audit-record.entity.js';

@Example({ retentionDays: null })
export class TeamPatch {
  @Days('Delete threads this long after their last activity. Null keeps them for ever.', { nullable: true })
  retentionDays?: number | null;
}

export class TeamView {
  @Shows('string', "The team's name.") name!: string;
  @Shows('number', 'For threads without a retention of their own.', OR_NULL) retentionDays!: number | null;
}

export class ExpiredThreadView {
  @Shows('string', "The thread's id.") threadId!: string;
}

export class ErasureView {
  @Shows('integer', 'How many threads were erased.') threads!: number;
}

export class AuditQuery extends PageQuery {
  @Choice('Only records of this kind.', AUDIT_KINDS) kind?: AuditRecord['kind'];
  @Name('Only records about this thread.') threadId?: string;
}

export class AuditView {
  @Shows(AUDIT_KINDS, 'What did the removing.') kind!: AuditRecord['kind'];
  @Shows('string', "The thread's id.") threadId!: string;
  @Shows('time', 'When it happened.') createdAt!: Date;
  @Shows('object', 'The removed results, or the size and age of the deleted thread.') content!: RawJson;
}
