import type { MigrationInterface, QueryRunner } from 'typeorm';

// Planning this statement costs as much as running it. A function keeps its plan, also behind PgBouncer, where
// a prepared statement cannot. That plan may be made while the tables are small, so it must not choose to scan them.
const APPEND = `
  CREATE FUNCTION append_messages(thread_pks bigint[], plans json, new_messages json) RETURNS SETOF integer
  LANGUAGE plpgsql SET plan_cache_mode = force_generic_plan SET enable_seqscan = off AS $$
  BEGIN RETURN QUERY
    WITH moved AS (
      UPDATE threads t SET version = p.version, last_seq = p."lastSeq", message_count = p."messageCount",
        prompt_count = p."promptCount", token_total = p."tokenTotal", input_tokens = p."inputTokens",
        output_tokens = p."outputTokens", has_thinking = p."hasThinking", prompt_seq = p."promptSeq",
        prompt_hash = p."promptHash", made_title = p."madeTitle", title_seq = p."titleSeq", model = p.model,
        model_locked = p."modelLocked", updated_at = now(),
        unchecked_since = coalesce(t.unchecked_since, CASE WHEN p."hasResults" THEN now() END)
      FROM json_to_recordset(plans) AS p(n int, pk bigint, version int, "lastSeq" int, "messageCount" int,
        "promptCount" int, "tokenTotal" bigint, "inputTokens" bigint, "outputTokens" bigint, "hasThinking" bool,
        "promptSeq" int, "promptHash" text, "madeTitle" text, "titleSeq" int, model text, "modelLocked" bool,
        "hasResults" bool, scope text, key text, "requestHash" text, answer text)
      WHERE t.pk = p.pk AND t.version = p.version - 1
        -- A thread that another transaction holds is skipped, so that it never delays the others in a batch.
        AND t.pk = ANY (ARRAY(SELECT pk FROM threads WHERE pk = ANY (thread_pks) FOR NO KEY UPDATE SKIP LOCKED))
        AND (p.key IS NULL OR
          (SELECT true FROM idempotency_records r WHERE (r.team_id, r.scope, r.key) = (t.team_id, p.scope, p.key)) IS NULL)
      RETURNING p.n, t.pk, t.team_id, p.scope, p.key, p."requestHash", p.answer
    ), stored AS (
      INSERT INTO messages (thread_pk, seq, tokens, is_prompt, opens_turn, has_thinking, interrupted, input_tokens,
        output_tokens, role, format, model, agent, stop_reason, raw_usage, metadata, body, words)
      SELECT moved.pk, m.seq, m.tokens, m."isPrompt", m."opensTurn", m."hasThinking", m.interrupted, m."inputTokens",
        m."outputTokens", m.role, m.format, m.model, m.agent, m."stopReason", m."rawUsage", m.metadata, m.body, m.words
      FROM moved JOIN json_to_recordset(new_messages) AS m(n int, seq int, tokens int, "isPrompt" bool, "opensTurn" bool,
        "hasThinking" bool, interrupted bool, "inputTokens" int, "outputTokens" int, role text, format text, model text,
        agent text, "stopReason" text, "rawUsage" text, metadata text, body text, words text) USING (n)
      RETURNING thread_pk, model, input_tokens, output_tokens
    ), used AS (
      INSERT INTO usage_records (team_id, day, model, input_tokens, output_tokens)
      SELECT team_id, (now() AT TIME ZONE 'UTC')::date, model, input_tokens, output_tokens
      FROM stored JOIN moved ON pk = thread_pk WHERE input_tokens IS NOT NULL
    ), recorded AS (
      INSERT INTO idempotency_records (team_id, scope, key, request_hash, thread_pk, answer)
      SELECT team_id, scope, key, "requestHash", pk, answer FROM moved WHERE key IS NOT NULL
    )
    SELECT n FROM moved;
  END $$`;

export class AppendFunction1798156800001 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(APPEND);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP FUNCTION append_messages');
  }
}
