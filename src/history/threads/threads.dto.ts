import type { TokenCounts } from '../../formats/usage.js';
import { Example, OR_NULL, Shows } from '../../http/describe.js';
import { Days, Flag, Line, Name, Verbatim } from '../../http/fields.js';
import { LIMITS } from '../../http/limits.js';
import { PageQuery } from '../../http/paging.js';
import { RawJson } from '../../json/exact.js';
import { eachCount } from '../usage/token-counts.js';
import type { Thread } from './thread.entity.js';

const CLEARS = { nullable: true };

@Example({ userId: 'user-1', metadata: { source: 'web' } })
export class ThreadInput {
  @Line('The title until the first user message sets one.', LIMITS.titleLength) title?: string;
  @Flag('False keeps `title` for good.') autoTitle?: boolean;
  @Name('The model that answers in this thread.') model?: string;
  @Name('Whose thread it is, for filtering and erasing.') userId?: string;
  @Name('For a sub-agent: the thread that this one belongs to, and whose `userId` it takes.') parentId?: string;
  @Verbatim('Your own data. Lists can filter on its top-level values.', 'object') metadata?: RawJson;
  @Days("Delete the thread this long after its last activity. It overrides the team's setting.") retentionDays?: number;
}

@Example({ title: 'Parcel enquiry' })
export class ThreadPatch {
  @Line('A title that is never replaced.', LIMITS.titleLength, CLEARS) title?: string | null;
  @Name('Needs `force` once an assistant has written.', CLEARS) model?: string | null;
  @Flag('Change the model although it is locked.') force?: boolean;
  @Name('Whose thread it is.', CLEARS) userId?: string | null;
  @Verbatim('Replaces the metadata whole.', 'object') metadata?: RawJson;
  @Days("Null falls back to the team's setting.", CLEARS) retentionDays?: number | null;
}

export class ThreadsQuery extends PageQuery {
  /** `metadata.KEY` */
  static readonly leftToRoute = /[.[]/;

  @Name("Only this user's threads.") userId?: string;
  @Name("This thread's children, which no other list shows.") parentId?: string;
  @Name('Only threads with this model.') model?: string;
}

export class TokensView {
  @Shows('integer', 'All input, cached or not.') inputTokens!: number;
  @Shows('integer', 'All output, thinking included.') outputTokens!: number;
  @Shows('integer', 'Their sum.') totalTokens!: number;
  @Shows('integer', 'The part of the input that was read from the prompt cache.') cacheReadTokens!: number;
  @Shows('integer', 'The part of the input that was written to it.') cacheWriteTokens!: number;
  @Shows('integer', 'The part of the output that was thinking, where the provider tells.') reasoningTokens!: number;
}

export function tokensView(row: Record<keyof TokenCounts, number | null>): TokensView {
  const counts = eachCount((count) => row[count] ?? 0);
  return { ...counts, totalTokens: counts.inputTokens + counts.outputTokens };
}

export class ThreadView {
  @Shows('string', 'Unique in the team.') id!: string;
  @Shows('string', 'Given, or made from the first user message.', OR_NULL) title!: string | null;
  @Shows('string', 'The model that answers in this thread.', OR_NULL) model!: string | null;
  @Shows('boolean', 'True once an assistant has written.') modelLocked!: boolean;
  @Shows('string', 'Whose thread it is.', OR_NULL) userId!: string | null;
  @Shows('string', "For a sub-agent's thread, the one that it belongs to.", OR_NULL) parentId!: string | null;
  @Shows('object', 'Your own data, as it was sent.') metadata!: RawJson;
  @Shows('number', "The thread's own retention.", OR_NULL) retentionDays!: number | null;
  @Shows('integer', 'The highest `seq` ever given out.') lastSeq!: number;
  @Shows('integer', 'How many messages it holds.') messageCount!: number;
  @Shows('boolean', 'Whether any assistant message has thinking.') hasThinkingHistory!: boolean;
  @Shows(TokensView, 'The sum of the usage recorded on its messages.') usage!: TokensView;
  @Shows('time', 'When it was made.') createdAt!: Date;
  @Shows('time', 'Its last activity.') updatedAt!: Date;
}

export const threadView = (thread: Thread): ThreadView => ({
  id: thread.id,
  title: thread.madeTitle ?? thread.givenTitle,
  model: thread.model,
  modelLocked: thread.modelLocked,
  userId: thread.userId,
  parentId: thread.parentId,
  metadata: new RawJson(thread.metadata),
  retentionDays: thread.retentionDays,
  lastSeq: thread.lastSeq,
  messageCount: thread.messageCount,
  hasThinkingHistory: thread.hasThinking,
  usage: tokensView(thread),
  createdAt: thread.createdAt,
  updatedAt: thread.updatedAt,
});
