import type { MigrationInterface, QueryRunner } from 'typeorm';

const TEAMS = `
  CREATE TABLE teams (
    id integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    name text NOT NULL,
    retention_days double precision,
    created_at timestamptz(3) NOT NULL DEFAULT now()
  );
  CREATE UNIQUE INDEX teams_by_name ON teams (name);

  CREATE TABLE api_keys (
    pk bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    id text NOT NULL,
    team_id integer CONSTRAINT api_keys_team REFERENCES teams ON DELETE CASCADE,
    hash text NOT NULL,
    hint text NOT NULL,
    name text,
    read_only boolean NOT NULL,
    created_at timestamptz(3) NOT NULL DEFAULT now()
  );
  CREATE UNIQUE INDEX api_keys_by_id ON api_keys (id);
  CREATE UNIQUE INDEX api_keys_by_hash ON api_keys (hash);
  CREATE UNIQUE INDEX api_keys_one_admin ON api_keys (read_only) WHERE team_id IS NULL;`;

const HISTORY = `
  CREATE TABLE threads (
    pk bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    team_id integer NOT NULL CONSTRAINT threads_team REFERENCES teams ON DELETE CASCADE,
    id text NOT NULL,
    user_id text,
    metadata text NOT NULL,
    tags text[],
    retention_days double precision,
    given_title text,
    made_title text,
    title_seq integer,
    auto_title boolean NOT NULL,
    model text,
    model_locked boolean NOT NULL,
    last_seq integer NOT NULL,
    message_count integer NOT NULL,
    prompt_count integer NOT NULL,
    token_total bigint NOT NULL,
    input_tokens bigint NOT NULL,
    output_tokens bigint NOT NULL,
    has_thinking boolean NOT NULL,
    prompt_seq integer,
    prompt_hash text,
    deleted_through integer NOT NULL,
    shifted_through integer NOT NULL,
    version integer NOT NULL,
    revision integer NOT NULL,
    unchecked_since timestamptz(3),
    created_at timestamptz(3) NOT NULL DEFAULT now(),
    updated_at timestamptz(3) NOT NULL DEFAULT now()
  );
  CREATE UNIQUE INDEX threads_by_id ON threads (team_id, id);
  CREATE INDEX threads_by_activity ON threads (team_id, updated_at, pk);
  CREATE INDEX threads_by_user ON threads (team_id, user_id, updated_at, pk) WHERE user_id IS NOT NULL;
  CREATE INDEX threads_by_tag ON threads USING gin (tags) WHERE tags IS NOT NULL;
  CREATE INDEX threads_unchecked ON threads (unchecked_since) WHERE unchecked_since IS NOT NULL;
  CREATE INDEX threads_by_expiry ON threads (((updated_at AT TIME ZONE 'UTC') + retention_days * interval '1 day'))
    WHERE retention_days IS NOT NULL;

  CREATE TABLE messages (
    thread_pk bigint NOT NULL CONSTRAINT messages_thread REFERENCES threads ON DELETE CASCADE,
    created_at timestamptz(3) NOT NULL DEFAULT now(),
    seq integer NOT NULL,
    tokens integer NOT NULL,
    is_prompt boolean NOT NULL,
    opens_turn boolean NOT NULL,
    has_thinking boolean NOT NULL,
    interrupted boolean NOT NULL,
    input_tokens integer,
    output_tokens integer,
    role text NOT NULL,
    format text NOT NULL,
    model text,
    agent text,
    stop_reason text,
    raw_usage text,
    metadata text,
    body text NOT NULL,
    words text,
    PRIMARY KEY (thread_pk, seq)
  );
  CREATE INDEX messages_by_word ON messages USING gin (array_to_tsvector(string_to_array(words, ' ')))
    WHERE words IS NOT NULL;

  CREATE TABLE compactions (
    pk bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    thread_pk bigint NOT NULL CONSTRAINT compactions_thread REFERENCES threads ON DELETE CASCADE,
    through_seq integer NOT NULL,
    at_seq integer NOT NULL,
    summary text NOT NULL,
    created_at timestamptz(3) NOT NULL DEFAULT now()
  );
  CREATE INDEX compactions_by_thread ON compactions (thread_pk, pk);

  CREATE TABLE idempotency_records (
    team_id integer NOT NULL,
    scope text NOT NULL,
    key text NOT NULL,
    request_hash text NOT NULL,
    thread_pk bigint NOT NULL CONSTRAINT idempotency_records_thread REFERENCES threads ON DELETE CASCADE,
    answer text NOT NULL,
    created_at timestamptz(3) NOT NULL DEFAULT now(),
    PRIMARY KEY (team_id, scope, key)
  );
  CREATE INDEX idempotency_records_by_thread ON idempotency_records (thread_pk);
  CREATE INDEX idempotency_records_by_age ON idempotency_records (created_at);

  CREATE TABLE usage_records (
    pk bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    team_id integer NOT NULL CONSTRAINT usage_records_team REFERENCES teams ON DELETE CASCADE,
    day date NOT NULL,
    input_tokens integer NOT NULL,
    output_tokens integer NOT NULL,
    model text
  );
  CREATE INDEX usage_records_by_day ON usage_records (team_id, day);

  CREATE TABLE audit_records (
    pk bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    team_id integer NOT NULL,
    kind text NOT NULL,
    thread_id text NOT NULL,
    thread_pk bigint CONSTRAINT audit_records_thread REFERENCES threads ON DELETE CASCADE,
    user_id text,
    content text NOT NULL,
    created_at timestamptz(3) NOT NULL DEFAULT now()
  );
  CREATE INDEX audit_records_by_team ON audit_records (team_id, pk);
  CREATE INDEX audit_records_by_thread ON audit_records (thread_pk);
  CREATE INDEX audit_records_by_user ON audit_records (team_id, user_id) WHERE user_id IS NOT NULL;
  CREATE INDEX audit_records_by_age ON audit_records (created_at);`;

const CHAT_SESSIONS = `
  CREATE TABLE sessions (
    team_id integer NOT NULL CONSTRAINT sessions_team REFERENCES teams ON DELETE CASCADE,
    id text NOT NULL,
    active_thread_id text,
    last_active_at timestamptz(3) NOT NULL DEFAULT now(),
    clean_at timestamptz(3),
    PRIMARY KEY (team_id, id)
  );
  CREATE INDEX sessions_by_thread ON sessions (team_id, active_thread_id);
  CREATE INDEX sessions_to_clean ON sessions (clean_at) WHERE clean_at IS NOT NULL;

  CREATE TABLE chat_objects (
    pk bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    team_id integer NOT NULL,
    stream_id text NOT NULL,
    session_id text NOT NULL,
    thread_pk bigint CONSTRAINT chat_objects_thread REFERENCES threads ON DELETE CASCADE,
    thread_id text,
    thread_revision integer,
    format text NOT NULL,
    model text,
    agent text,
    user_input text,
    metadata text,
    status text NOT NULL,
    ending text,
    error text,
    reply_seq integer,
    event_count integer NOT NULL DEFAULT 0,
    event_bytes integer NOT NULL DEFAULT 0,
    lease_seconds integer NOT NULL,
    lease_expires_at timestamptz(3) NOT NULL,
    created_at timestamptz(3) NOT NULL DEFAULT now(),
    last_call_at timestamptz(3) NOT NULL DEFAULT now(),
    finished_at timestamptz(3),
    CONSTRAINT chat_objects_session FOREIGN KEY (team_id, session_id) REFERENCES sessions ON DELETE CASCADE,
    CONSTRAINT chat_objects_finished CHECK ((status = 'running') = (finished_at IS NULL))
  );
  CREATE UNIQUE INDEX chat_objects_by_id ON chat_objects (team_id, stream_id);
  CREATE INDEX chat_objects_by_team ON chat_objects (team_id, pk);
  CREATE INDEX chat_objects_by_status ON chat_objects (team_id, status, pk);
  CREATE INDEX chat_objects_by_session ON chat_objects (team_id, session_id, pk);
  CREATE INDEX chat_objects_by_thread ON chat_objects (thread_pk, status);
  CREATE INDEX chat_objects_by_lease ON chat_objects (lease_expires_at) WHERE status = 'running';

  CREATE TABLE stream_events (
    chat_object_pk bigint NOT NULL CONSTRAINT stream_events_chat_object REFERENCES chat_objects ON DELETE CASCADE,
    n integer NOT NULL,
    data text NOT NULL,
    PRIMARY KEY (chat_object_pk, n)
  );`;

const MAINTENANCE = `
  CREATE TABLE job_runs (
    pk bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    name text NOT NULL,
    tick timestamptz(3),
    dry_run boolean NOT NULL,
    affected integer NOT NULL DEFAULT 0,
    failed integer NOT NULL DEFAULT 0,
    created_at timestamptz(3) NOT NULL DEFAULT now(),
    finished_at timestamptz(3)
  );
  CREATE UNIQUE INDEX job_runs_one_a_tick ON job_runs (name, tick);
  CREATE INDEX job_runs_by_name ON job_runs (name, pk);
  CREATE INDEX job_runs_by_age ON job_runs (created_at);`;

export class Initial1798156800000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    for (const sql of [TEAMS, HISTORY, CHAT_SESSIONS, MAINTENANCE]) await runner.query(sql);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`DROP TABLE job_runs, stream_events, chat_objects, sessions, audit_records, usage_records,
      idempotency_records, compactions, messages, threads, api_keys, teams`);
  }
}
