import { Injectable } from '@nestjs/common';
import { randomBytes } from 'node:crypto';
import { Database } from '../database/database.js';
import { AppendService } from '../history/append/append.service.js';
import { draftsOf, type Draft } from '../history/append/drafts.js';
import { idempotencyOf } from '../history/append/idempotency.js';
import { EditingService } from '../history/editing/editing.service.js';
import type { MessageRow } from '../history/messages/message.entity.js';
import { MessagesRepository } from '../history/messages/messages.repository.js';
import type { Thread } from '../history/threads/thread.entity.js';
import { ThreadsService } from '../history/threads/threads.service.js';
import { invalid, notFound } from '../http/problem.js';
import type { RawJson } from '../json/exact.js';
import { elements } from '../json/scan.js';
import {
  itemListView,
  type ConversationInput,
  type ItemListView,
  type ItemsInput,
  type ItemsQuery,
} from './conversations.dto.js';
import { isNamed, seqOfMadeId } from './item-ids.js';
import { itemsOf, type Item } from './items.js';

const draftsOfItems = (items: RawJson | undefined): Promise<Draft[]> | [] =>
  items && elements(items.text).length ? draftsOf({ format: 'openai-responses', messages: items }, 'items') : [];

/** How a caller shows that it may have sent a request before. */
interface Attempt {
  key?: string;
  isRetry?: boolean;
}

/** OpenAI's clients wait ten minutes for an answer before they try again. */
const RETRY_WINDOW_MS = 15 * 60_000;

/** A conversation is a thread, and its items are the thread's messages. */
@Injectable()
export class ConversationsService {
  constructor(
    private readonly database: Database,
    private readonly threads: ThreadsService,
    private readonly appends: AppendService,
    private readonly editing: EditingService,
    private readonly messages: MessagesRepository,
  ) {}

  async create(teamId: number, { items, metadata }: ConversationInput): Promise<Thread> {
    const threadId = `conv_${randomBytes(24).toString('hex')}`;
    await this.appends.append(teamId, { threadId, create: { metadata }, drafts: await draftsOfItems(items) });
    return this.threads.get(teamId, threadId);
  }

  async addItems(teamId: number, threadId: string, input: ItemsInput, attempt: Attempt): Promise<ItemListView> {
    const drafts = await draftsOfItems(input.items);
    if (!drafts.length) throw invalid('items must not be empty.');
    const idempotency = idempotencyOf(attempt.key, threadId, input);
    const stored =
      attempt.isRetry && !idempotency
        ? await this.addOnce(teamId, threadId, drafts)
        : (await this.appends.append(teamId, { threadId, drafts, idempotency })).answer.results;
    return itemListView(
      drafts.flatMap(({ row }, index) => itemsOf({ ...row, seq: stored[index]?.seq ?? 0 })),
      false,
    );
  }

  async listItems(teamId: number, threadId: string, { after, limit, order }: ItemsQuery): Promise<ItemListView> {
    const thread = await this.threads.get(teamId, threadId);
    const ordered = (items: Item[]) => (order === 'asc' ? items : items.toReversed());
    // Of items that share an id, the farthest counts, so that paging always ends.
    const from = after === undefined ? undefined : await this.find(thread, after, order === 'asc' ? 'desc' : 'asc');
    const siblings = ordered(from?.siblings ?? []);
    const items = siblings.slice(siblings.findIndex((item) => item === from?.item) + 1);
    const range = { [order === 'asc' ? 'after' : 'before']: from?.seq, order, limit: limit + 1 };
    for await (const row of this.messages.scan(this.database.pool, thread, range)) {
      for (const item of ordered(itemsOf(row))) items.push(item);
      if (items.length > limit) break;
    }
    return itemListView(items.slice(0, limit), items.length > limit);
  }

  async getItem(teamId: number, threadId: string, itemId: string): Promise<Item> {
    return (await this.find(await this.threads.get(teamId, threadId), itemId)).item;
  }

  async deleteItem(teamId: number, threadId: string, itemId: string): Promise<Thread> {
    const { seq, siblings } = await this.find(await this.threads.get(teamId, threadId), itemId);
    if (siblings.length > 1) {
      throw invalid(
        `This item is one part of message ${seq}, which was stored in another format. Delete that message under /v1/threads.`,
      );
    }
    return this.editing.deleteMessage(teamId, threadId, seq);
  }

  /** The first attempt got through if the conversation has just come to end on these very items. */
  private addOnce(teamId: number, threadId: string, drafts: Draft[]): Promise<{ seq: number }[]> {
    return this.database.transaction(async (tx) => {
      const thread = await this.threads.lock(tx, teamId, threadId);
      const last: MessageRow[] = [];
      for await (const row of this.messages.scan(tx, thread, { order: 'desc', limit: drafts.length })) {
        const isRecent = Date.now() - row.createdAt.getTime() < RETRY_WINDOW_MS;
        if (!isRecent || row.body !== drafts.at(-1 - last.length)?.row.body) break;
        if (last.push(row) === drafts.length) return last.reverse();
      }
      return (await this.appends.appendIn(tx, teamId, { threadId, drafts })).answer.results;
    });
  }

  private async find(thread: Thread, itemId: string, order: 'asc' | 'desc' = 'desc') {
    const seq = seqOfMadeId(itemId);
    const range = seq === undefined ? { holding: JSON.stringify(itemId) } : { after: seq - 1, before: seq + 1 };
    for await (const row of this.messages.scan(this.database.pool, thread, { ...range, order, limit: 10 })) {
      const siblings = itemsOf(row);
      const item = siblings.find((one) => isNamed(one, itemId));
      if (item) return { seq: row.seq, item, siblings };
    }
    throw notFound('item');
  }
}
