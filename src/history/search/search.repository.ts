import { Injectable } from '@nestjs/common';
import type { Db } from '../../database/database.js';
import type { MessageRow } from '../messages/message.entity.js';
import { isUnspaced, teamWord } from './words.js';

/** Only the newest matches are ranked, which bounds the cost of a common word. */
export const RANKED_MATCHES = 1000;

export type Match = Pick<MessageRow, 'seq' | 'role' | 'format' | 'body' | 'createdAt'> & {
  threadId: string;
  title: string | null;
};

export interface Search {
  /** Letters and digits only, as `split` gives them. */
  words: string[];
  userId?: string;
  threadId?: string;
}

@Injectable()
export class SearchRepository {
  search(db: Db, teamId: number, { words, userId, threadId }: Search, offset: number, limit: number): Promise<Match[]> {
    // The index has pairs of unspaced characters, so a single one is looked up as the start of a pair.
    const terms = [...new Set(words)].map(
      (word) => `'${word}'${isUnspaced(word) && [...word].length === 1 ? ':*' : ''}`,
    );
    // MATERIALIZED, or the planner may walk the team's threads and pass the index by.
    return db.query(
      `WITH found AS MATERIALIZED (
         SELECT thread_pk, seq, created_at FROM messages
         WHERE words IS NOT NULL AND array_to_tsvector(string_to_array(words, ' ')) @@ $2::tsquery),
       newest AS (
         SELECT m.* FROM found m JOIN threads t ON t.pk = m.thread_pk
         WHERE t.team_id = $1 AND ($5::text IS NULL OR t.user_id = $5) AND ($6::text IS NULL OR t.id = $6)
         ORDER BY m.created_at DESC, m.thread_pk DESC, m.seq DESC LIMIT ${RANKED_MATCHES}),
       ranked AS (
         SELECT thread_pk, seq, row_number() OVER (ORDER BY strpos(head || ' ', $4) > 0 DESC,
           ts_rank(to_tsvector('simple', head), $3::tsquery, 1) DESC, m.created_at DESC, thread_pk DESC, seq DESC) AS place
         FROM newest JOIN messages m USING (thread_pk, seq), left(m.words, 4000) AS head)
       SELECT t.id AS "threadId", coalesce(t.made_title, t.given_title) AS title,
         m.seq, m.role, m.format, m.body, m.created_at AS "createdAt"
       FROM (SELECT * FROM ranked ORDER BY place OFFSET $7 LIMIT $8) AS page
       JOIN messages m USING (thread_pk, seq) JOIN threads t ON t.pk = m.thread_pk ORDER BY place`,
      [
        teamId,
        [`'${teamWord(teamId)}'`, ...terms].join(' & '),
        terms.join(' | '),
        ` ${words.join(' ')} `,
        userId,
        threadId,
        offset,
        limit,
      ],
    );
  }
}
