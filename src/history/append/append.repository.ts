import { Injectable } from '@nestjs/common';
import { InjectRepository } from '@nestjs/typeorm';
import { Repository } from 'typeorm';
import type { Db } from '../../database/database.js';
import { NEW_MESSAGE } from '../messages/messages.repository.js';
import { Thread } from '../threads/thread.entity.js';
import type { AppendPlan } from './append.planner.js';
import { IdempotencyRecord } from './idempotency-record.entity.js';
import type { Idempotency } from './idempotency.js';

/** A thread that another transaction holds is skipped, so one slow thread never delays the others in a batch. */
const moveThreads = (idempotent: boolean) => `moved AS (
  UPDATE threads t SET version = p.version, last_seq = p."lastSeq", message_count = p."messageCount",
    prompt_count = p."promptCount", token_total = p."tokenTotal", input_tokens = p."inputTokens",
    output_tokens = p."outputTokens", has_thinking = p."hasThinking", prompt_seq = p."promptSeq",
    prompt_hash = p."promptHash", made_title = p."madeTitle", title_seq = p."titleSeq", model = p.model,
    model_locked = p."modelLocked", updated_at = now(),
    unchecked_since = coalesce(t.unchecked_since, CASE WHEN p."hasResults" THEN now() END)
  FROM json_to_recordset($2) AS p(n int, pk bigint, version int, "lastSeq" int, "messageCount" int, "promptCount" int,
    "tokenTotal" bigint, "inputTokens" bigint, "outputTokens" bigint, "hasThinking" bool, "promptSeq" int,
    "promptHash" text, "madeTitle" text, "titleSeq" int, model text, "modelLocked" bool, "hasResults" bool,
    scope text, key text, "requestHash" text, answer text)
  WHERE t.pk = p.pk AND t.version = p.version - 1
    AND t.pk = ANY (ARRAY(SELECT pk FROM threads WHERE pk = ANY ($1) FOR NO KEY UPDATE SKIP LOCKED))
    ${idempotent ? 'AND (SELECT true FROM idempotency_records r WHERE (r.team_id, r.scope, r.key) = (t.team_id, p.scope, p.key)) IS NULL' : ''}
  RETURNING p.n, t.pk, t.team_id, p.scope, p.key, p."requestHash", p.answer)`;

const STORE_MESSAGES = `stored AS (
  INSERT INTO messages (thread_pk, ${NEW_MESSAGE.columns})
  SELECT moved.pk, ${NEW_MESSAGE.values} FROM json_to_recordset($3) AS m(n int, ${NEW_MESSAGE.record}) JOIN moved USING (n)
  RETURNING thread_pk, model, input_tokens, output_tokens)`;

const RECORD_USAGE = `used AS (
  INSERT INTO usage_records (team_id, day, model, input_tokens, output_tokens)
  SELECT team_id, (now() AT TIME ZONE 'UTC')::date, model, input_tokens, output_tokens
  FROM stored JOIN moved ON pk = thread_pk WHERE input_tokens IS NOT NULL)`;

const RECORD_KEYS = `recorded AS (
  INSERT INTO idempotency_records (team_id, scope, key, request_hash, thread_pk, answer)
  SELECT team_id, scope, key, "requestHash", pk, answer FROM moved WHERE key IS NOT NULL)`;

@Injectable()
export class AppendRepository {
  constructor(@InjectRepository(IdempotencyRecord) private readonly records: Repository<IdempotencyRecord>) {}

  /**
   * Writes plans for any number of threads in one statement, and says for each whether it was written. One is not
   * if its thread has changed or is locked, or if its idempotency key is taken.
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
      ...(idempotency && { ...idempotency, answer: JSON.stringify(answer) }),
    }));
    const messages = plans.flatMap((plan, n) => plan.messages.map((message) => ({ n, ...message })));
    // Planning is most of this statement's cost, so it has only the parts that it needs.
    const idempotent = plans.some((plan) => plan.idempotency);
    const parts = [moveThreads(idempotent), STORE_MESSAGES];
    if (messages.some((message) => message.inputTokens !== null)) parts.push(RECORD_USAGE);
    if (idempotent) parts.push(RECORD_KEYS);
    const moved = await db.query<{ n: number }[]>(`WITH ${parts.join()} SELECT n FROM moved`, [
      threads.map(({ pk }) => pk),
      JSON.stringify(threads),
      JSON.stringify(messages),
    ]);
    const written = new Set(moved.map(({ n }) => n));
    return plans.map((_, n) => written.has(n));
  }

  /** Holds the key until the transaction ends, for a request that has no thread to lock yet. */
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
