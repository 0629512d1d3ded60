import { OR_NULL, Shows } from '../http/describe.js';
import { Choice, Moment, Name } from '../http/fields.js';
import { PageQuery } from '../http/paging.js';
import { ACTIONS, type Action } from './access-record.entity.js';

export class AccessLogQuery extends PageQuery {
  @Name("Only this team's records.") team?: string;
  @Choice('Only this action.', ACTIONS) action?: Action;
  @Name('Only those of this key.') keyId?: string;
  @Name('Only those about this user.') userId?: string;
  @Name('Only those about this thread.') threadId?: string;
  @Moment('Only those from this time on.') from?: string;
  @Moment('Only those before this time.') to?: string;
}

export class AccessRecordView {
  @Shows('string', "The team's name.") team!: string;
  @Shows(ACTIONS, 'What was done.') action!: Action;
  @Shows('string', 'The key that did it, or whose token did. For `key`, the one that was made or revoked.', OR_NULL)
  keyId!: string | null;
  @Shows('string', 'The user whose data it was.', OR_NULL) userId!: string | null;
  @Shows('string', 'The thread, if it was about one.', OR_NULL) threadId!: string | null;
  @Shows('string', "The route's pattern, the job's name, or what became of a key or hold.") detail!: string;
  @Shows('time', 'When.') createdAt!: Date;
}
