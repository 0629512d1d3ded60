import type { MigrationInterface, QueryRunner } from 'typeorm';

const WAITING_THREADS = `
  CREATE TABLE gateway_threads (
    thread_pk bigint PRIMARY KEY CONSTRAINT gateway_threads_thread REFERENCES threads ON DELETE CASCADE,
    reply_digest text NOT NULL
  );
  CREATE INDEX gateway_threads_by_reply ON gateway_threads (reply_digest, thread_pk);`;

/** Like `append_messages`, these are functions so that they are planned once a connection. */
const PLANNED_ONCE = 'LANGUAGE plpgsql SET plan_cache_mode = force_generic_plan SET enable_seqscan = off';

const OPEN = `
  CREATE FUNCTION open_chat_object(
    of_thread bigint, new_id text, on_revision integer, in_format text, by_model text, with_metadata text, lease integer
  ) RETURNS SETOF chat_objects ${PLANNED_ONCE} AS $$
  DECLARE team integer; name text;
  BEGIN
    SELECT team_id, id INTO team, name FROM threads WHERE pk = of_thread FOR NO KEY UPDATE;
    IF NOT FOUND THEN RETURN; END IF;
    INSERT INTO sessions (team_id, id) VALUES (team, name) ON CONFLICT (team_id, id) DO UPDATE SET last_active_at = now();
    RETURN QUERY
    INSERT INTO chat_objects (team_id, stream_id, session_id, thread_pk, thread_id, thread_revision, format, model,
      metadata, status, lease_seconds, lease_expires_at)
    VALUES (team, new_id, name, of_thread, name, on_revision, in_format, by_model,
      with_metadata, 'running', lease, now() + make_interval(secs => lease))
    RETURNING *;
  END $$`;

const COMPLETE = `
  CREATE FUNCTION complete_chat_object(
    object_pk bigint, on_revision integer,
    thread_pks bigint[], with_results bigint[], new_threads json, new_messages json, new_records json
  ) RETURNS boolean ${PLANNED_ONCE} AS $$
  DECLARE team integer; session text;
  BEGIN
    PERFORM FROM threads WHERE pk = thread_pks[1] FOR NO KEY UPDATE;
    SELECT team_id, session_id INTO team, session FROM chat_objects
    WHERE pk = object_pk AND thread_pk = thread_pks[1] AND status = 'running' AND lease_expires_at > now()
      AND thread_revision = on_revision AND after_seq IS NULL AND thread_seq IS NULL FOR NO KEY UPDATE;
    IF NOT FOUND THEN RETURN false; END IF;
    PERFORM FROM append_messages(thread_pks, with_results, new_threads, new_messages, new_records);
    IF NOT FOUND THEN RETURN false; END IF;
    UPDATE chat_objects SET status = 'completed', ending = 'completed', finished_at = now(),
      reply_seq = (SELECT last_seq FROM threads WHERE pk = thread_pks[1]) WHERE pk = object_pk;
    UPDATE sessions SET last_active_at = now(), clean_at = least(clean_at, now()) WHERE team_id = team AND id = session;
    RETURN true;
  END $$`;

export class Gateway1798243200004 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    for (const sql of [WAITING_THREADS, OPEN, COMPLETE]) await runner.query(sql);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP FUNCTION complete_chat_object, open_chat_object; DROP TABLE gateway_threads');
  }
}
