import { Injectable } from '@nestjs/common';
import { storable } from '../../database/columns.js';
import { Database, type Db } from '../../database/database.js';
import { Notifications } from '../../database/notifications.js';
import { FORMATS } from '../../formats/registry.js';
import { AppendService } from '../../history/append/append.service.js';
import { Switcher } from '../../history/branches/switcher.js';
import { MessagesRepository } from '../../history/messages/messages.repository.js';
import { metadataText } from '../../history/threads/metadata.js';
import type { ThreadHead } from '../../history/threads/recent-threads.js';
import { ThreadsRepository } from '../../history/threads/threads.repository.js';
import { notFound, Problem } from '../../http/problem.js';
import { MediaOutput } from '../../media/media.output.js';
import { StaleReplyPolicy } from '../policies/stale-reply.policy.js';
import type { SessionKey } from '../sessions/session.entity.js';
import { SessionsRepository } from '../sessions/sessions.repository.js';
import { EventsRepository } from '../streams/events.repository.js';
import { replyOf, type Closing } from '../streams/reply.js';
import type { ChatObject, ChatObjectKey, ChatObjectRow, Ending } from './chat-object.entity.js';
import { ChatObjectsRepository } from './chat-objects.repository.js';

const MAX_ERROR_CHARS = 1000;
const CANCELLED_AT_ONCE = 100;

export const topicOf = ({ pk }: Pick<ChatObject, 'pk'>): string => `chat object ${pk}`;

export const finished = ({ status }: ChatObject): Problem =>
  new Problem(409, 'chat_object_finished', `This chat object has ended as ${status}.`, { chatObjectStatus: status });

/** Ends chat objects. The ending and the reply that it appends are one transaction. */
@Injectable()
export class EndingService {
  constructor(
    private readonly database: Database,
    private readonly objects: ChatObjectsRepository,
    private readonly events: EventsRepository,
    private readonly sessions: SessionsRepository,
    private readonly threads: ThreadsRepository,
    private readonly messages: MessagesRepository,
    private readonly media: MediaOutput,
    private readonly appends: AppendService,
    private readonly switcher: Switcher,
    private readonly staleReplies: StaleReplyPolicy,
    private readonly notifications: Notifications,
  ) {}

  /** Repeating an ending is harmless. Any other is refused, also when the lease lapsed first. */
  async end(key: ChatObjectKey, ending: Ending, closing: Closing = {}): Promise<ChatObject> {
    const object = await this.settle(key, ending, closing);
    if (!object) throw notFound('chat object');
    if (object.ending !== ending && object.status !== ending) throw finished(object);
    return object;
  }

  /** Expires it if its lease has lapsed, and returns it either way. */
  async expire(key: ChatObjectKey): Promise<ChatObject> {
    const object = await this.expireIfThere(key);
    if (!object) throw notFound('chat object');
    return object;
  }

  expireIfThere(key: ChatObjectKey): Promise<ChatObject | undefined> {
    return this.settle(key);
  }

  async cancelAllOf({ teamId, id }: SessionKey): Promise<void> {
    for (let full = true; full;) {
      const running = await this.objects.list(
        this.database.pool,
        teamId,
        { sessionId: id, status: 'running' },
        CANCELLED_AT_ONCE,
      );
      for (const object of running) await this.settle(object, 'cancelled');
      full = running.length === CANCELLED_AT_ONCE;
    }
  }

  /** The object and its thread must be locked. The caller announces the end once it has committed. */
  async endLocked(tx: Db, object: ChatObject, ending: Ending, closing: Closing = {}): Promise<ChatObjectRow> {
    const { teamId, threadId, sessionId } = object;
    const events = closing.response ? [] : await this.events.range(tx, object);
    const last = await this.messageToCarryOn(tx, object);
    const { drafts, status, error } = await replyOf(object, events, ending, closing, last);
    for (const { row } of drafts) row.metadata = metadataText(closing.metadata) ?? null;
    const isStale = (thread: ThreadHead) => this.staleReplies.isStale(object, thread);
    const appended =
      threadId && drafts.length ? await this.appends.appendIn(tx, teamId, { threadId, drafts, isStale }) : undefined;
    const [first] = appended?.messages ?? [];
    if (appended && first && object.afterSeq !== null)
      await this.switcher.moveAfter(tx, appended.thread, first.seq, object.afterSeq);
    await this.sessions.touch(tx, { teamId, id: sessionId }, { needsCleaning: true });
    return this.objects.finish(tx, object, {
      status,
      ending,
      error: error ? storable(error.slice(0, MAX_ERROR_CHARS)) : null,
      replySeq: appended?.messages.at(-1)?.seq ?? appended?.replacedSeq ?? null,
    });
  }

  announce(object: ChatObject): void {
    void this.notifications.announce(topicOf(object));
  }

  /** In a format whose replies grow, a stream may add to the thread's last message, if it began after that one. */
  private async messageToCarryOn(tx: Db, object: ChatObject): Promise<string | undefined> {
    const { teamId, threadId, format, afterSeq, threadSeq } = object;
    const thread = threadId && FORMATS[format].hasGrown && (await this.threads.find(tx, teamId, threadId));
    if (!thread) return undefined;
    const [last] = (await this.messages.page(tx, thread, { order: 'desc', isPrompt: false, limit: 1 })).rows;
    if (last?.format !== format || last.role !== 'assistant') return undefined;
    const beganAfterIt = afterSeq === null ? last.seq <= (threadSeq ?? last.seq) : last.seq === afterSeq;
    return beganAfterIt ? this.media.restore(tx, teamId, last.body) : undefined;
  }

  private async settle(key: ChatObjectKey, ending?: Ending, closing?: Closing): Promise<ChatObject | undefined> {
    const seen = await this.objects.find(this.database.pool, key);
    if (seen?.status !== 'running') return seen;
    const object = await this.database.transaction(async (tx) => {
      if (seen.threadId) await this.threads.lock(tx, key.teamId, seen.threadId);
      const locked = await this.objects.lock(tx, key);
      if (locked?.lapsed) return this.endLocked(tx, locked, 'expired');
      return locked?.status === 'running' && ending ? this.endLocked(tx, locked, ending, closing) : locked;
    });
    if (object && object.status !== 'running') this.announce(object);
    return object;
  }
}
