import { Injectable } from '@nestjs/common';
import { Database } from '../../database/database.js';
import { decodeCursor, encodeCursor, type Page } from '../../http/paging.js';
import { ThreadsService } from '../threads/threads.service.js';
import { messageView, type MessagesQuery, type MessageView } from './messages.dto.js';
import { MessagesRepository } from './messages.repository.js';

const PAGE_BYTES = 64 * 1024 * 1024;

@Injectable()
export class MessagesService {
  constructor(
    private readonly database: Database,
    private readonly threads: ThreadsService,
    private readonly messages: MessagesRepository,
  ) {}

  async list(teamId: number, threadId: string, query: MessagesQuery): Promise<Page<MessageView>> {
    const { order = 'asc', limit, afterSeq, beforeSeq } = query;
    const [position] = decodeCursor(query.cursor);
    const bounds =
      order === 'asc'
        ? { after: position ?? afterSeq, before: beforeSeq }
        : { after: afterSeq, before: position ?? beforeSeq };
    const thread = await this.threads.get(teamId, threadId);
    const { rows, more } = await this.messages.page(this.database.pool, thread, {
      ...bounds,
      order,
      limit,
      bytes: PAGE_BYTES,
    });
    const last = rows.at(-1);
    return { data: rows.map(messageView), nextCursor: more && last ? encodeCursor(last.seq) : null };
  }
}
