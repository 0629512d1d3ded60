import type { Thread } from '../history/threads/thread.entity.js';
import { Example, OR_NULL, Schema, Shows } from '../http/describe.js';
import { Choice, Name, Verbatim, Whole } from '../http/fields.js';
import { RawJson } from '../json/exact.js';
import type { Item } from './items.js';

const ITEMS = [{ role: 'user', content: 'Hello' }];

@Example({ items: ITEMS, metadata: { topic: 'demo' } })
export class ConversationInput {
  @Verbatim('Responses input items to begin with.', 'list') items?: RawJson;
  @Verbatim("The thread's metadata.", 'object') metadata?: RawJson;
  @Verbatim('Accepted and not kept: it is meant for the abuse checks of a model provider.', 'any')
  safety_identifier?: RawJson;
}

@Example({ metadata: { topic: 'parcels' } })
export class ConversationUpdate {
  @Verbatim('Replaces the metadata whole; null empties it.', 'object', { nullable: true })
  metadata?: RawJson | null;
}

@Example({ items: ITEMS })
export class ItemsInput {
  @Verbatim('Responses input items.', 'list', { required: true }) items!: RawJson;
}

/** `include[]` is accepted and has no effect: items always come whole. */
export class ItemsQuery {
  /** Items always come whole, so there is nothing to include. */
  static readonly leftToRoute = /^include\b/;

  @Name('Begin after this item.') after?: string;
  @Whole('How many to return; 20 by default.', 1, 100) limit: number = 20;
  @Choice('Newest first (`desc`, the default) or oldest first.', ['asc', 'desc']) order: 'asc' | 'desc' = 'desc';
}

export class ConversationView {
  @Shows('string', "The thread's id.") id!: string;
  @Shows(['conversation'], "The object's type.") object!: 'conversation';
  @Shows('integer', 'Seconds since 1970.') created_at!: number;
  @Shows('object', "The thread's metadata.") metadata!: RawJson;
}

export class DeletedConversationView {
  @Shows('string', "The thread's id.") id!: string;
  @Shows(['conversation.deleted'], "The object's type.") object!: 'conversation.deleted';
  @Shows('boolean', 'Always true.') deleted!: boolean;
}

@Schema({ additionalProperties: true })
export class ItemView {
  @Shows('string', "The item's own id, or one made from its `seq`.") id!: string;
  @Shows('string', 'A Responses item type, whose fields follow.') type!: string;
}

export class ItemListView {
  @Shows(['list'], "The object's type.") object!: 'list';
  @Shows([ItemView], 'The items.') data!: Item[];
  @Shows('string', "The first item's id.", OR_NULL) first_id!: string | null;
  @Shows('string', "The last item's id.", OR_NULL) last_id!: string | null;
  @Shows('boolean', 'Whether more items follow.') has_more!: boolean;
}

class OpenAiCauseView {
  @Shows('string', 'What went wrong, for people.') message!: string;
  @Shows(['invalid_request_error', 'rate_limit_error', 'server_error'], 'The kind of error.') type!: string;
  @Shows('string', 'The bad field.', OR_NULL) param!: string | null;
  @Shows('string', 'What went wrong, for programs.') code!: string;
}

export class OpenAiErrorView {
  @Shows(OpenAiCauseView, "The refusal, as OpenAI's clients read it.") error!: OpenAiCauseView;
}

export const conversationView = ({ id, createdAt, metadata }: Thread): ConversationView => ({
  id,
  object: 'conversation',
  created_at: Math.floor(createdAt.getTime() / 1000),
  metadata: new RawJson(metadata),
});

export const itemListView = (data: Item[], more: boolean): ItemListView => ({
  object: 'list',
  data,
  first_id: data[0]?.id ?? null,
  last_id: data.at(-1)?.id ?? null,
  has_more: more,
});
