import { Injectable } from '@nestjs/common';
import type { Db } from '../../database/database.js';
import type { SeqRange } from '../../history/messages/messages.repository.js';
import type { ThreadKey } from '../../history/threads/thread.entity.js';

/** `what`, of the newest message in chat object `c`'s thread that passes `condition`. */
const newest = (condition: string, what = 'seq') =>
  `(SELECT ${what} FROM messages m WHERE m.thread_pk = c.thread_pk AND ${condition} ORDER BY seq DESC LIMIT 1)`;

/** Before its first event, a reply may still wait for its question: it has none while the thread ends on an older reply. */
const RUNNING_QUESTION = `CASE WHEN c.thread_seq IS NULL
  THEN ${newest(`role <> 'system'`, `CASE WHEN role <> 'assistant' THEN seq END`)}
  ELSE ${newest(`role IN ('user', 'tool') AND seq <= c.thread_seq`)} END`;
const FINISHED_QUESTION = newest(
  `role = 'user' AND seq <= coalesce(c.reply_seq, seq) AND m.created_at <= c.finished_at`,
);
const REPLY_START = newest('opens_turn AND seq <= c.reply_seq');
const PROMPT = newest('is_prompt AND m.created_at <= c.finished_at');

/** What chat objects do when messages of their thread are about to be erased. */
@Injectable()
export class RemovalRepository {
  /** Cancels the running replies whose question goes. None of their text is stored. Readers learn of it as they poll. */
  async cancelAnswersTo(tx: Db, { pk }: ThreadKey, { from, through }: SeqRange): Promise<void> {
    await this.erase(
      tx,
      `status = 'running' AND ${RUNNING_QUESTION} BETWEEN $2 AND $3`,
      [pk, from, through],
      `, status = 'cancelled', ending = 'cancelled', error = 'Its question was removed.', user_input = NULL, finished_at = now()`,
    );
  }

  /** Erases the copies of their words: a question as `userInput`, and a reply or an echoed system prompt in events. */
  async eraseCopiesOf(tx: Db, { pk }: ThreadKey, { from, through }: SeqRange): Promise<void> {
    await tx.query(
      `UPDATE chat_objects c SET user_input = NULL
       WHERE thread_pk = $1 AND user_input IS NOT NULL AND ${FINISHED_QUESTION} BETWEEN $2 AND $3`,
      [pk, from, through],
    );
    const isReply = `reply_seq >= $2 AND coalesce(${REPLY_START}, reply_seq) <= $3`;
    const echoesPrompt = `format = 'openai-responses' AND ${PROMPT} BETWEEN $2 AND $3`;
    await this.erase(tx, `event_count > 0 AND (${isReply} OR ${echoesPrompt})`, [pk, from, through]);
  }

  /** The events go in a statement of their own, which also sees those that a writer added while the first one waited. */
  private async erase(tx: Db, condition: string, parameters: number[], changes = ''): Promise<void> {
    const [emptied] = await tx.query<[{ pk: number }[]]>(
      `UPDATE chat_objects c SET event_count = 0, event_bytes = 0 ${changes} WHERE thread_pk = $1 AND ${condition} RETURNING pk`,
      parameters,
    );
    if (emptied.length)
      await tx.query('DELETE FROM stream_events WHERE chat_object_pk = ANY ($1)', [emptied.map(({ pk }) => pk)]);
  }
}
