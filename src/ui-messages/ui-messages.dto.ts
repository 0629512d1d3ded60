import { OR_NULL, Shows } from '../http/describe.js';
import { Choice } from '../http/fields.js';
import { PageQuery } from '../http/paging.js';
import type { Json } from '../json/json.js';

export class UiMessagesQuery extends PageQuery {
  @Choice('Oldest first (`asc`, the default) or newest first.', ['asc', 'desc']) order?: 'asc' | 'desc';
}

export class UiMessagesView {
  @Shows('objects', 'The `UIMessage`s. Their ids are the same in every answer.') data!: Json[];
  @Shows('integers', 'For each of `data`, the `seq` of the stored message with which it begins.') seqs!: number[];
  @Shows('string', 'Pass it as `cursor` for the next page.', OR_NULL) nextCursor!: string | null;
}
