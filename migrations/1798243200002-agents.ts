import type { MigrationInterface, QueryRunner } from 'typeorm';

const SUB_AGENTS = `
  ALTER TABLE threads ADD parent_id text,
    ADD CONSTRAINT threads_parent FOREIGN KEY (team_id, parent_id) REFERENCES threads (team_id, id) ON DELETE CASCADE;
  CREATE INDEX threads_by_parent ON threads (team_id, parent_id, updated_at, pk) WHERE parent_id IS NOT NULL;`;

const TOOLS = `
  ALTER TABLE threads ADD tools_hash text;
  CREATE TABLE thread_tools (
    thread_pk bigint PRIMARY KEY CONSTRAINT thread_tools_thread REFERENCES threads ON DELETE CASCADE,
    format text NOT NULL,
    body text NOT NULL
  );`;

const COUNTS = ['cache_read_tokens', 'cache_write_tokens', 'reasoning_tokens'];

const USAGE = COUNTS.map(
  (count) => `
    ALTER TABLE messages ADD ${count} integer;
    ALTER TABLE threads ADD ${count} bigint NOT NULL DEFAULT 0;
    ALTER TABLE usage_records ADD ${count} integer NOT NULL DEFAULT 0;`,
);

export class Agents1798243200002 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    for (const sql of [SUB_AGENTS, TOOLS, ...USAGE]) await runner.query(sql);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE thread_tools; ALTER TABLE threads DROP parent_id, DROP tools_hash');
    for (const table of ['messages', 'threads', 'usage_records']) {
      for (const count of COUNTS) await runner.query(`ALTER TABLE ${table} DROP ${count}`);
    }
  }
}
