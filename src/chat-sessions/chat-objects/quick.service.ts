import { Injectable } from '@nestjs/common';
import { randomUUID } from 'node:crypto';
import { Database } from '../../database/database.js';
import { AppendService } from '../../history/append/append.service.js';
import { metadataText } from '../../history/threads/metadata.js';
import type { ThreadHead } from '../../history/threads/recent-threads.js';
import { notFound } from '../../http/problem.js';
import { StaleReplyPolicy } from '../policies/stale-reply.policy.js';
import { replyOf, type Closing } from '../streams/reply.js';
import type { ChatObject } from './chat-object.entity.js';
import { EndingService } from './ending.service.js';
import { QuickRepository, type Opening } from './quick.repository.js';

/** The usual life of a chat object in two statements, for a writer that runs in this replica. */
@Injectable()
export class QuickService {
  constructor(
    private readonly database: Database,
    private readonly objects: QuickRepository,
    private readonly appends: AppendService,
    private readonly endings: EndingService,
    private readonly staleReplies: StaleReplyPolicy,
  ) {}

  /** Like registering with `ifBusy: allow`, for a reply to the thread as it is given. */
  async open(thread: ThreadHead, fields: Omit<Opening, 'streamId' | 'threadRevision'>): Promise<ChatObject> {
    const opening = { ...fields, streamId: randomUUID(), threadRevision: thread.revision };
    const object = await this.objects.open(this.database.pool, thread.pk, opening);
    if (!object) throw notFound('thread');
    return object;
  }

  /** Completes it with a whole response. False if there is any surprise: it then takes an ordinary ending. */
  async tryComplete(object: ChatObject, closing: Closing): Promise<boolean> {
    const { teamId, threadId } = object;
    const { drafts, status } = await replyOf(object, [], 'completed', closing);
    if (!threadId || !drafts.length || status !== 'completed') return false;
    for (const { row } of drafts) row.metadata = metadataText(closing.metadata) ?? null;
    const append = { threadId, drafts, isStale: (thread: ThreadHead) => this.staleReplies.isStale(object, thread) };
    const done = await this.appends.tryThrough(teamId, append, (given) =>
      this.objects.complete(this.database.pool, object, given),
    );
    if (done) this.endings.announce(object);
    return done;
  }
}
