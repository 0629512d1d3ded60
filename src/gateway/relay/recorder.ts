import { Injectable, type OnApplicationShutdown } from '@nestjs/common';
import { setTimeout as sleep } from 'node:timers/promises';
import type { ChatObject, Ending } from '../../chat-sessions/chat-objects/chat-object.entity.js';
import { ChatObjectsRepository } from '../../chat-sessions/chat-objects/chat-objects.repository.js';
import { EndingService, topicOf } from '../../chat-sessions/chat-objects/ending.service.js';
import { QuickService } from '../../chat-sessions/chat-objects/quick.service.js';
import type { Closing } from '../../chat-sessions/streams/reply.js';
import { StreamWriter } from '../../chat-sessions/streams/stream-writer.js';
import { Database } from '../../database/database.js';
import { Notifications } from '../../database/notifications.js';
import type { ThreadHead } from '../../history/threads/recent-threads.js';
import { FairQueue } from '../../http/fair-queue.js';
import { raw } from '../../json/exact.js';
import { LEASE_SECONDS, Recording, type ReplyStore } from './recording.js';

/** How long a shutdown waits for the replies that it has cut off to be stored. */
const LAST_WRITES_MS = 1500;

/** The more streams run, the larger their batches, so that a replica stores 200 a second at most. */
const BATCH_MS = { least: 100, aStream: 5, most: 10_000 };
const WRITES_AT_ONCE = 4;

/** Gives each relayed reply a chat object. */
@Injectable()
export class Recorder implements OnApplicationShutdown {
  private readonly running = new Set<Promise<void>>();
  private writes = 0;

  constructor(
    private readonly database: Database,
    private readonly quick: QuickService,
    private readonly rows: ChatObjectsRepository,
    private readonly writer: StreamWriter,
    private readonly endings: EndingService,
    private readonly notifications: Notifications,
    private readonly queue: FairQueue,
  ) {}

  async onApplicationShutdown(): Promise<void> {
    if (this.running.size) await Promise.race([Promise.all(this.running), sleep(LAST_WRITES_MS)]);
  }

  open(thread: ThreadHead, fields: Pick<ChatObject, 'format' | 'model' | 'metadata'>): Promise<ChatObject> {
    return this.quick.open(thread, { ...fields, leaseSeconds: LEASE_SECONDS });
  }

  /** `afterEnd` runs once the reply is in its thread, and before the caller sees its end. */
  record(object: ChatObject, onCancel: () => void, afterEnd?: () => Promise<void>): Recording {
    const recording = new Recording(this.storeFor(object, afterEnd), onCancel);
    this.running.add(recording.done);
    void recording.done.then(() => this.running.delete(recording.done));
    return recording;
  }

  private storeFor(object: ChatObject, afterEnd?: () => Promise<void>): ReplyStore {
    const inTurn = <T>(work: () => Promise<T>) => this.queue.step(object.teamId, work);
    const metadata = raw(object.metadata) ?? undefined;
    return {
      write: (offset, events) => {
        this.writes++;
        return inTurn(() => this.writer.add(object, offset, events)).finally(() => this.writes--);
      },
      isBusy: () => this.writes >= WRITES_AT_ONCE,
      end: (ending, closing) => inTurn(() => this.end(object, ending, { ...closing, metadata }).finally(afterEnd)),
      batchMs: () => Math.min(BATCH_MS.most, Math.max(BATCH_MS.least, this.running.size * BATCH_MS.aStream)),
      // A lease that lapsed while the database was away is no reason to cut the caller off.
      isCancelled: async () => {
        const status = (await this.rows.find(this.database.pool, object))?.status;
        return status !== 'running' && status !== 'expired';
      },
      watch: (listener) => this.notifications.subscribe(topicOf(object), listener),
    };
  }

  private async end(object: ChatObject, ending: Ending, closing: Closing): Promise<string | null> {
    if (closing.response && (await this.quick.tryComplete(object, closing))) return null;
    return (await this.endings.end(object, ending, closing)).error;
  }
}
