import { OR_NULL, Shows } from '../../http/describe.js';
import { Day } from '../../http/fields.js';
import { PageQuery } from '../../http/paging.js';
import { TokensView } from '../threads/threads.dto.js';

export class UsageQuery extends PageQuery {
  @Day('The first day, in UTC.') from?: string;
  @Day('The last day, in UTC.') to?: string;
}

export class DailyUsageView extends TokensView {
  @Shows('string', 'The day in UTC, as YYYY-MM-DD.') day!: string;
  @Shows('string', 'The model that wrote the replies.', OR_NULL) model!: string | null;
  @Shows('integer', 'How many replies recorded usage.') replies!: number;
}
