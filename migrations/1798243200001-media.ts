import { randomBytes } from 'node:crypto';
import type { MigrationInterface, QueryRunner } from 'typeorm';

// Pictures and PDFs are packed already, so their data is not compressed again.
const TABLES = `
  CREATE TABLE media_files (
    id text PRIMARY KEY,
    team_id integer NOT NULL,
    uses bigint NOT NULL DEFAULT 0,
    verbatim boolean NOT NULL,
    facts jsonb NOT NULL,
    data bytea NOT NULL
  );
  ALTER TABLE media_files ALTER data SET STORAGE EXTERNAL;

  CREATE TABLE media_renditions (
    file_id text CONSTRAINT media_renditions_file REFERENCES media_files ON DELETE CASCADE,
    form text,
    data bytea NOT NULL,
    PRIMARY KEY (file_id, form)
  );
  ALTER TABLE media_renditions ALTER data SET STORAGE EXTERNAL;

  CREATE TABLE media_secret (secret text PRIMARY KEY);

  ALTER TABLE messages ADD media jsonb;
  -- True for the threads that exist now, and false for later ones. No row is rewritten.
  ALTER TABLE threads ADD has_inline_media boolean NOT NULL DEFAULT true;
  ALTER TABLE threads ALTER has_inline_media SET DEFAULT false;`;

// Whatever copies, rewrites or deletes messages keeps the counts right, without knowing of media. A file's row lock
// orders a last deletion and a new use. Uses are given up only at commit, so a file outlives a move of its messages.
const COUNTING = `
  CREATE FUNCTION hold_media() RETURNS trigger LANGUAGE plpgsql AS $$
  DECLARE file text;
  BEGIN
    FOR file IN SELECT jsonb_object_keys(NEW.media) LOOP
      UPDATE media_files SET uses = uses + 1 WHERE id = file;
      IF NOT FOUND THEN RAISE foreign_key_violation USING MESSAGE = 'A message refers to media that is not stored'; END IF;
    END LOOP;
    RETURN NULL;
  END $$;

  CREATE FUNCTION release_media() RETURNS trigger LANGUAGE plpgsql AS $$
  DECLARE file text;
  BEGIN
    FOR file IN SELECT jsonb_object_keys(OLD.media) LOOP
      UPDATE media_files SET uses = uses - 1 WHERE id = file;
      DELETE FROM media_files WHERE id = file AND uses = 0;
    END LOOP;
    RETURN NULL;
  END $$;

  CREATE FUNCTION prune_media() RETURNS trigger LANGUAGE plpgsql AS $$
  BEGIN
    NEW.media := (SELECT jsonb_object_agg(key, value) FROM jsonb_each(NEW.media) WHERE strpos(NEW.body, key) > 0);
    RETURN NEW;
  END $$;

  CREATE TRIGGER prune_media BEFORE UPDATE OF body ON messages
    FOR EACH ROW WHEN (NEW.media IS NOT NULL) EXECUTE FUNCTION prune_media();
  CREATE TRIGGER hold_media AFTER INSERT OR UPDATE OF body, media ON messages
    FOR EACH ROW WHEN (NEW.media IS NOT NULL) EXECUTE FUNCTION hold_media();
  CREATE CONSTRAINT TRIGGER release_media AFTER DELETE OR UPDATE OF body, media ON messages INITIALLY DEFERRED
    FOR EACH ROW WHEN (OLD.media IS NOT NULL) EXECUTE FUNCTION release_media();`;

export class Media1798243200001 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(TABLES);
    await runner.query(COUNTING);
    await runner.query('INSERT INTO media_secret VALUES ($1)', [randomBytes(32).toString('hex')]);
  }

  async down(runner: QueryRunner): Promise<void> {
    const files = (await runner.query('SELECT FROM media_files LIMIT 1')) as unknown[];
    if (files.length) throw new Error('Messages refer to stored media. Export them, and import them after going back.');
    await runner.query(`
      DROP FUNCTION hold_media, release_media, prune_media CASCADE;
      ALTER TABLE threads DROP has_inline_media;
      ALTER TABLE messages DROP media;
      DROP TABLE media_secret, media_renditions, media_files`);
  }
}
