import type { MigrationInterface, QueryRunner } from 'typeorm';

const SUB_AGENTS = `
  ALTER TABLE threads ADD parent_id text,
    ADD CONSTRAINT threads_parent FOREIGN KEY (team_id, parent_id) REFERENCES threads (team_id, id) ON DELETE CASCADE;
  CREATE INDEX threads_by_parent ON threads (team_id, parent_id, updated_at, pk) WHERE parent_id IS NOT NULL;`;

export class Agents1798243200002 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(SUB_AGENTS);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE threads DROP parent_id');
  }
}
