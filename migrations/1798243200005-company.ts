import type { MigrationInterface, QueryRunner } from 'typeorm';

const CREDENTIALS = `
  ALTER TABLE api_keys ADD expires_at timestamptz(3), ADD last_used_at timestamptz(3);

  CREATE TABLE user_tokens (
    hash text PRIMARY KEY,
    key_pk bigint NOT NULL CONSTRAINT user_tokens_key REFERENCES api_keys ON DELETE CASCADE,
    user_id text NOT NULL,
    read_only boolean NOT NULL,
    expires_at timestamptz(3) NOT NULL,
    created_at timestamptz(3) NOT NULL DEFAULT now()
  );
  CREATE INDEX user_tokens_by_key ON user_tokens (key_pk);
  CREATE INDEX user_tokens_by_age ON user_tokens (created_at);`;

const ACCESS_LOG = `
  CREATE TABLE access_records (
    pk bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    team_id integer NOT NULL,
    action text NOT NULL,
    key_id text,
    user_id text,
    thread_id text,
    detail text NOT NULL,
    created_at timestamptz(3) NOT NULL DEFAULT now()
  );
  CREATE INDEX access_records_by_team ON access_records (team_id, pk);
  CREATE INDEX access_records_by_user ON access_records (team_id, user_id, pk) WHERE user_id IS NOT NULL;
  CREATE INDEX access_records_by_thread ON access_records (team_id, thread_id, pk) WHERE thread_id IS NOT NULL;
  CREATE INDEX access_records_by_age ON access_records (created_at);`;

const HOLDS = `
  CREATE TABLE legal_holds (
    pk bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    id text NOT NULL,
    team_id integer NOT NULL CONSTRAINT legal_holds_team REFERENCES teams ON DELETE CASCADE,
    user_id text,
    thread_id text,
    created_at timestamptz(3) NOT NULL DEFAULT now()
  );
  CREATE UNIQUE INDEX legal_holds_by_id ON legal_holds (id);
  CREATE INDEX legal_holds_by_team ON legal_holds (team_id);`;

// A function, so that the jobs can leave held threads out of their queries. Most teams have no hold, and stop at once.
const IS_ON_HOLD = `
  CREATE FUNCTION is_on_hold(team integer, thread text) RETURNS boolean LANGUAGE plpgsql STABLE AS $$
  BEGIN
    IF NOT EXISTS (SELECT FROM legal_holds WHERE team_id = team) THEN RETURN false; END IF;
    RETURN EXISTS (
      WITH RECURSIVE line AS (
        SELECT id, parent_id, user_id FROM threads WHERE team_id = team AND id = thread
        UNION ALL SELECT t.id, t.parent_id, t.user_id FROM line JOIN threads t ON t.team_id = team AND t.id = line.parent_id)
      SELECT FROM legal_holds h, line WHERE h.team_id = team
        AND (h.thread_id IS NULL OR h.thread_id = line.id) AND (h.user_id IS NULL OR h.user_id = line.user_id));
  END $$`;

export class Company1798243200005 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    for (const sql of [CREDENTIALS, ACCESS_LOG, HOLDS, IS_ON_HOLD]) await runner.query(sql);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP FUNCTION is_on_hold; DROP TABLE legal_holds, access_records, user_tokens');
    await runner.query('ALTER TABLE api_keys DROP expires_at, DROP last_used_at');
  }
}
