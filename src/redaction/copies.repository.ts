import { Injectable } from '@nestjs/common';
import type { ChatObject } from '../chat-sessions/chat-objects/chat-object.entity.js';
import type { Db } from '../database/database.js';
import type { ThreadKey } from '../history/threads/thread.entity.js';

/** The columns beside its messages that hold a thread's words, and how the Redactor reads each. */
export const COPIES = [
  { table: 'compactions', column: 'summary', as: 'data' },
  { table: 'audit_records', column: 'content', as: 'message' },
  { table: 'chat_objects', column: 'user_input', as: 'data' },
  { table: 'chat_objects', column: 'metadata', as: 'data' },
  { table: 'chat_objects', column: 'error', as: 'text' },
] as const;

type Copy = (typeof COPIES)[number];
type Stream = Pick<ChatObject, 'pk' | 'teamId' | 'streamId'>;

const PAGE_ROWS = 50;

@Injectable()
export class CopiesRepository {
  /** Returns how many rows `change` made a difference to. */
  async rewrite(tx: Db, thread: ThreadKey, { table, column }: Copy, change: (text: string) => string): Promise<number> {
    const page = `SELECT pk, ${column} AS text FROM ${table}
      WHERE thread_pk = $1 AND pk > $2 AND ${column} IS NOT NULL ORDER BY pk LIMIT ${PAGE_ROWS}`;
    let changed = 0;
    for (let after: number | undefined = 0; after !== undefined;) {
      const rows: { pk: number; text: string }[] = await tx.query(page, [thread.pk, after]);
      for (const { pk, text } of rows) {
        const rewritten = change(text);
        if (rewritten === text) continue;
        await tx.query(`UPDATE ${table} SET ${column} = $2 WHERE pk = $1`, [pk, rewritten]);
        changed++;
      }
      after = rows[PAGE_ROWS - 1]?.pk;
    }
    return changed;
  }

  streamsOf(db: Db, { pk }: ThreadKey): Promise<Stream[]> {
    return db.query(
      'SELECT pk, team_id AS "teamId", stream_id AS "streamId" FROM chat_objects WHERE thread_pk = $1 ORDER BY pk',
      [pk],
    );
  }

  /** `events` are all of the stream's, in order. */
  async replaceEvents(tx: Db, { pk }: Stream, events: string[]): Promise<void> {
    await tx.query(
      `UPDATE stream_events e SET data = given.data FROM unnest($2::text[]) WITH ORDINALITY AS given (data, n)
       WHERE e.chat_object_pk = $1 AND e.n = given.n AND e.data <> given.data`,
      [pk, events],
    );
  }
}
