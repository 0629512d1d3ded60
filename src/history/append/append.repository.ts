import { Injectable } from '@nestjs/common';
import { InjectRepository } from '@nestjs/typeorm';
import { Repository } from 'typeorm';
import type { Db } from '../../database/database.js';
import { Thread } from '../threads/thread.entity.js';
import type { AppendPlan } from './append.planner.js';
import { IdempotencyRecord } from './idempotency-record.entity.js';
import type { Idempotency } from './idempotency.js';

@Injectable()
export class AppendRepository {
  constructor(@InjectRepository(IdempotencyRecord) private readonly records: Repository<IdempotencyRecord>) {}

  /**
   * Writes plans for any number of threads in one statement, and says for each whether it was written. One is not
   * if its thread has changed or is locked, or if its idempotency key is taken. The function is in `migrations`.
   */
  async write(db: Db, plans: readonly AppendPlan[]): Promise<boolean[]> {
    const threads = plans.map(({ thread, hasResults, idempotency, answer }, n) => ({
      n,
      pk: thread.pk,
      version: thread.version,
      lastSeq: thread.lastSeq,
      messageCount: thread.messageCount,
      promptCount: thread.promptCount,
      tokenTotal: thread.tokenTotal,
      inputTokens: thread.inputTokens,
      outputTokens: thread.outputTokens,
      hasThinking: thread.hasThinking,
      promptSeq: thread.promptSeq,
      promptHash: thread.promptHash,
      madeTitle: thread.madeTitle,
      titleSeq: thread.titleSeq,
      model: thread.model,
      modelLocked: thread.modelLocked,
      hasResults,
      ...(idempotency && { ...idempotency, answer: JSON.stringify({ ...answer, revision: thread.revision }) }),
    }));
    const messages = plans.flatMap((plan, n) => plan.messages.map((message) => ({ ...message, n })));
    const moved = await db.query<{ n: number }[]>('SELECT n FROM append_messages($1, $2, $3) AS n', [
      threads.map(({ pk }) => pk),
      JSON.stringify(threads),
      JSON.stringify(messages),
    ]);
    const written = new Set(moved.map(({ n }) => n));
    return plans.map((_, n) => written.has(n));
  }

  /** Holds the key until the transaction ends, where no one thread's lock covers its scope. */
  async lockKey(tx: Db, teamId: number, key: string): Promise<void> {
    await tx.query('SELECT pg_advisory_xact_lock($1, hashtext($2))', [teamId, key]);
  }

  findRecord(tx: Db, teamId: number, { scope, key }: Idempotency) {
    return tx
      .withRepository(this.records)
      .createQueryBuilder('r')
      .innerJoin(Thread, 't', 't.pk = r.threadPk')
      .select(['r.requestHash AS "requestHash"', 'r.answer AS answer', 't.id AS "threadId"'])
      .where({ teamId, scope, key })
      .getRawOne<{ requestHash: string; answer: string; threadId: string }>();
  }
}
