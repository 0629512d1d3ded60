import { Injectable } from '@nestjs/common';
import type { Db } from '../../database/database.js';
import type { ThreadKey } from '../../history/threads/thread.entity.js';

/** SQL: the first message after `b.after_seq` on a line. */
const firstOn = (line: string) =>
  `(SELECT min(seq) FROM messages WHERE thread_pk = $1 AND ${line} AND seq > b.after_seq)`;

@Injectable()
export class VersionsRepository {
  /** Where a line divides, the messages that the ways begin with, in order. It gives the lists that hold one of `seqs`. */
  async of(db: Db, { pk }: ThreadKey, seqs: number[]): Promise<number[][]> {
    const rows = await db.query<{ versions: number[] }[]>(
      `SELECT array_agg(DISTINCT way.seq ORDER BY way.seq) AS versions
       FROM branches b LEFT JOIN messages stem ON (stem.thread_pk, stem.seq) = ($1, b.after_seq), LATERAL (VALUES
         (${firstOn('branch_id = b.id')}),
         (CASE WHEN stem.branch_id IS NULL THEN ${firstOn('branch_id IS NULL')}
           ELSE ${firstOn('branch_id = stem.branch_id')} END)) AS way (seq)
       WHERE b.thread_pk = $1 AND way.seq IS NOT NULL GROUP BY b.after_seq HAVING bool_or(way.seq = ANY ($2))`,
      [pk, seqs],
    );
    return rows.map(({ versions }) => versions);
  }
}
