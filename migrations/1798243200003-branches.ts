import type { MigrationInterface, QueryRunner } from 'typeorm';

const BRANCHES = `
  CREATE TABLE branches (
    thread_pk bigint NOT NULL CONSTRAINT branches_thread REFERENCES threads ON DELETE CASCADE,
    id text NOT NULL,
    after_seq integer NOT NULL,
    created_at timestamptz(3) NOT NULL DEFAULT now(),
    PRIMARY KEY (thread_pk, id)
  );

  ALTER TABLE messages ADD branch_id text, ADD sent_whole boolean NOT NULL DEFAULT false,
    ADD CONSTRAINT messages_branch FOREIGN KEY (thread_pk, branch_id) REFERENCES branches ON DELETE CASCADE;
  CREATE INDEX messages_by_branch ON messages (thread_pk, branch_id, seq) WHERE branch_id IS NOT NULL;

  ALTER TABLE compactions ADD branch_id text,
    ADD CONSTRAINT compactions_branch FOREIGN KEY (thread_pk, branch_id) REFERENCES branches ON DELETE CASCADE;

  ALTER TABLE chat_objects ADD after_seq integer;`;

// Until it has looked, the planner takes a null for rare, and would read a whole thread to find its last message.
const STATISTICS = `DO $$ BEGIN IF EXISTS (SELECT FROM messages) THEN ANALYZE messages (branch_id); END IF; END $$`;

export class Branches1798243200003 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    for (const sql of [BRANCHES, STATISTICS]) await runner.query(sql);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      DELETE FROM branches;
      ALTER TABLE messages DROP branch_id, DROP sent_whole;
      ALTER TABLE compactions DROP branch_id;
      ALTER TABLE chat_objects DROP after_seq;
      DROP TABLE branches`);
  }
}
