import { Injectable } from '@nestjs/common';
import type { Db } from '../../database/database.js';
import type { MessageRow } from '../messages/message.entity.js';
import { isUnspaced, teamWord } from './words.js';

/** Only this many matches are ranked: the last ones of the most recently active threads. */
const RANKED_MATCHES = 1000;
/** With more matches than this in a team, those are sooner found by walking back through its threads. */
const COMMON = 10_000;

export type Match = Pick<MessageRow, 'seq' | 'role' | 'format' | 'body' | 'createdAt'> & {
  threadId: string;
  title: string | null;
};

export interface Search {
  teamId: number;
  /** Letters and digits only, as `split` gives them. */
  words: string[];
  userId?: string;
  threadId?: string;
  withChildren: boolean;
}

export interface Place {
  pk: number;
  seq: number;
}

const IN_SCOPE = `t.team_id = $1 AND ($2::text IS NULL OR t.user_id = $2) AND ($3::text IS NULL OR t.id = $3)
  AND ($4::boolean OR t.parent_id IS NULL)`;
const scopeOf = ({ teamId, userId, threadId, withChildren }: Search) => [teamId, userId, threadId, withChildren];

/** The index has pairs of unspaced characters, so a single one is looked up as the start of a pair. */
const isPrefix = (word: string) => isUnspaced(word) && [...word].length === 1;
const termsOf = (words: string[]) => [...new Set(words)].map((word) => `'${word}'${isPrefix(word) ? ':*' : ''}`);

@Injectable()
export class SearchRepository {
  /** The matches to rank, from the word index; undefined if the words are common. */
  async lookUp(tx: Db, search: Search): Promise<Place[] | undefined> {
    // The planner takes the team and the words for independent, and may then read every team's messages.
    await tx.query('SET LOCAL enable_seqscan = off');
    const places = await tx.query<(Place & { common: boolean })[]>(
      `WITH found AS MATERIALIZED (
         SELECT thread_pk, seq FROM messages
         WHERE branch_id IS NULL AND words IS NOT NULL AND array_to_tsvector(string_to_array(words, ' ')) @@ $5::tsquery LIMIT ${COMMON})
       SELECT pk, seq, common FROM (SELECT count(*) = ${COMMON} AS common FROM found) AS counted LEFT JOIN LATERAL (
         SELECT pk, seq FROM found, LATERAL (SELECT * FROM threads WHERE pk = thread_pk OFFSET 0) AS t
         WHERE NOT common AND ${IN_SCOPE} ORDER BY t.updated_at DESC, pk DESC, seq DESC LIMIT ${RANKED_MATCHES}) AS newest ON true`,
      [...scopeOf(search), [`'${teamWord(search.teamId)}'`, ...termsOf(search.words)].join(' & ')],
    );
    return places[0]?.common ? undefined : places.filter(({ pk }) => pk !== null);
  }

  /** The same matches, from the index of threads by activity. It stops once it has enough. */
  walkBack(tx: Db, search: Search): Promise<Place[]> {
    return tx.query(
      `SELECT pk, seq FROM (SELECT pk FROM threads t WHERE ${IN_SCOPE} ORDER BY updated_at DESC, pk DESC) AS recent,
         LATERAL (SELECT seq FROM messages WHERE thread_pk = pk AND branch_id IS NULL AND words || ' ' LIKE ALL ($5) ORDER BY seq DESC) AS matching
       LIMIT ${RANKED_MATCHES}`,
      [...scopeOf(search), search.words.map((word) => `% ${word}${isPrefix(word) ? '' : ' '}%`)],
    );
  }

  rank(tx: Db, { words }: Search, places: Place[], offset: number, limit: number): Promise<Match[]> {
    return tx.query(
      `WITH ranked AS (
         SELECT thread_pk, seq, row_number() OVER (ORDER BY strpos(head || ' ', $3) > 0 DESC,
           ts_rank(to_tsvector('simple', head), $4::tsquery, 1) DESC, created_at DESC, thread_pk DESC, seq DESC) AS place
         FROM unnest($1::bigint[], $2::int[]) AS places (thread_pk, seq)
           JOIN messages USING (thread_pk, seq), left(words, 4000) AS head)
       SELECT t.id AS "threadId", coalesce(t.made_title, t.given_title) AS title,
         m.seq, m.role, m.format, m.body, m.created_at AS "createdAt"
       FROM (SELECT * FROM ranked ORDER BY place OFFSET $5 LIMIT $6) AS page
       JOIN messages m USING (thread_pk, seq) JOIN threads t ON t.pk = m.thread_pk ORDER BY place`,
      [
        places.map(({ pk }) => pk),
        places.map(({ seq }) => seq),
        ` ${words.join(' ')} `,
        termsOf(words).join(' | '),
        offset,
        limit,
      ],
    );
  }
}
