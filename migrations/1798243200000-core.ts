import type { MigrationInterface, QueryRunner } from 'typeorm';
import { AppendFunction1798156800001 } from './1798156800001-append-function.js';

const COLUMNS = `
  ALTER TABLE threads
    ADD log_revision integer NOT NULL DEFAULT 0,
    ADD changed_through integer NOT NULL DEFAULT 0,
    ADD model_from_reply boolean NOT NULL DEFAULT false;
  UPDATE threads SET log_revision = revision, changed_through = deleted_through WHERE revision > 0 OR deleted_through > 0;
  ALTER TABLE chat_objects ADD thread_seq integer;`;

const EVENTS_OF_DELETED_REPLIES = `
  WITH emptied AS (
    UPDATE chat_objects c SET event_count = 0, event_bytes = 0
    WHERE reply_seq IS NOT NULL AND NOT EXISTS (SELECT FROM messages WHERE (thread_pk, seq) = (c.thread_pk, c.reply_seq))
    RETURNING pk)
  DELETE FROM stream_events WHERE chat_object_pk IN (SELECT pk FROM emptied)`;

// Planning this statement costs as much as running it. A function keeps its plan, also behind PgBouncer, where
// a prepared statement cannot. That plan may be made while the tables are small, so it must not choose to scan them.
// Messages arrive as whole rows of their table, so a new column there needs no change here.
const APPEND = `
  CREATE FUNCTION append_messages(
    thread_pks bigint[], with_results bigint[], new_threads json, new_messages json, new_records json
  ) RETURNS SETOF bigint LANGUAGE plpgsql SET plan_cache_mode = force_generic_plan SET enable_seqscan = off AS $$
  DECLARE message messages; record idempotency_records;
  BEGIN
    message.created_at := now();
    record.created_at := now();
    RETURN QUERY
    WITH records AS (
      SELECT * FROM json_populate_recordset(record, new_records)
    ), moved AS (
      UPDATE threads t SET version = p.version, revision = p.revision, last_seq = p.last_seq,
        message_count = p.message_count, prompt_count = p.prompt_count, prompt_seq = p.prompt_seq,
        prompt_hash = p.prompt_hash, token_total = p.token_total, input_tokens = p.input_tokens,
        output_tokens = p.output_tokens, cache_read_tokens = p.cache_read_tokens,
        cache_write_tokens = p.cache_write_tokens, reasoning_tokens = p.reasoning_tokens,
        has_thinking = p.has_thinking, made_title = p.made_title,
        title_seq = p.title_seq, model = p.model, model_locked = p.model_locked, model_from_reply = p.model_from_reply,
        updated_at = now(),
        unchecked_since = coalesce(t.unchecked_since, CASE WHEN t.pk = ANY (with_results) THEN now() END)
      FROM json_populate_recordset(NULL::threads, new_threads) AS p
      WHERE t.pk = p.pk AND t.version = p.version - 1
        -- A thread that another transaction holds is skipped, so that it never delays the others in a batch.
        AND t.pk = ANY (ARRAY(SELECT pk FROM threads WHERE pk = ANY (thread_pks) FOR NO KEY UPDATE SKIP LOCKED))
        AND t.pk <> ALL (ARRAY(SELECT n.thread_pk FROM records n WHERE
          (SELECT true FROM idempotency_records r WHERE (r.team_id, r.scope, r.key) = (n.team_id, n.scope, n.key))))
      RETURNING t.pk, t.team_id
    ), stored AS (
      INSERT INTO messages SELECT m.* FROM json_populate_recordset(message, new_messages) AS m JOIN moved ON pk = thread_pk
      RETURNING thread_pk, model, input_tokens, output_tokens, cache_read_tokens, cache_write_tokens, reasoning_tokens
    ), used AS (
      INSERT INTO usage_records (team_id, day, model, input_tokens, output_tokens,
        cache_read_tokens, cache_write_tokens, reasoning_tokens)
      SELECT team_id, (now() AT TIME ZONE 'UTC')::date, model, input_tokens, output_tokens,
        cache_read_tokens, cache_write_tokens, reasoning_tokens
      FROM stored JOIN moved ON pk = thread_pk WHERE input_tokens IS NOT NULL
    ), recorded AS (
      INSERT INTO idempotency_records SELECT records.* FROM records JOIN moved ON pk = thread_pk
    )
    SELECT pk FROM moved;
  END $$`;

export class Core1798243200000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    for (const sql of [COLUMNS, EVENTS_OF_DELETED_REPLIES, 'DROP FUNCTION append_messages', APPEND])
      await runner.query(sql);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      DROP FUNCTION append_messages;
      ALTER TABLE chat_objects DROP thread_seq;
      ALTER TABLE threads DROP log_revision, DROP changed_through, DROP model_from_reply`);
    await new AppendFunction1798156800001().up(runner);
  }
}
