import { Injectable } from '@nestjs/common';
import { InjectRepository } from '@nestjs/typeorm';
import { Between, Repository } from 'typeorm';
import { selectList } from '../../database/columns.js';
import type { Db } from '../../database/database.js';
import type { Role } from '../../formats/message.js';
import type { Thread, ThreadKey } from '../threads/thread.entity.js';
import { StoredMessage, type MessageRow, type NewMessage } from './message.entity.js';

export interface Range {
  /** Both bounds are exclusive. */
  after?: number;
  before?: number;
  order?: 'asc' | 'desc';
  limit: number;
  /** A page ends early, after the message that passes this size. */
  bytes?: number;
  role?: Role;
  isPrompt?: boolean;
  /** Only messages whose JSON text holds this. */
  holding?: string;
}

export type LogRow = Pick<MessageRow, 'seq' | 'format' | 'model' | 'isPrompt' | 'opensTurn' | 'tokens' | 'body'>;
export type Totals = Pick<
  Thread,
  'messageCount' | 'promptCount' | 'tokenTotal' | 'inputTokens' | 'outputTokens' | 'hasThinking' | 'modelLocked'
>;

const PAGE_BYTES = 8 * 1024 * 1024;
const END = 2 ** 31;
const LOG_COLUMNS = 'seq, format, model, is_prompt AS "isPrompt", opens_turn AS "opensTurn", tokens, body';

/** The columns of a new message, and how to read them from a JSON list of NewMessage. */
const NEW_MESSAGE = {
  columns: `seq, tokens, is_prompt, opens_turn, has_thinking, interrupted, input_tokens, output_tokens,
    role, format, model, agent, stop_reason, raw_usage, metadata, body, words`,
  values: `m.seq, m.tokens, m."isPrompt", m."opensTurn", m."hasThinking", m.interrupted, m."inputTokens", m."outputTokens",
    m.role, m.format, m.model, m.agent, m."stopReason", m."rawUsage", m.metadata, m.body, m.words`,
  record: `seq int, tokens int, "isPrompt" bool, "opensTurn" bool, "hasThinking" bool, interrupted bool,
    "inputTokens" int, "outputTokens" int, role text, format text, model text, agent text, "stopReason" text,
    "rawUsage" text, metadata text, body text, words text`,
};

@Injectable()
export class MessagesRepository {
  private readonly columns: string;

  constructor(@InjectRepository(StoredMessage) private readonly messages: Repository<StoredMessage>) {
    this.columns = selectList(messages, ['threadPk', 'words']);
  }

  page(db: Db, thread: ThreadKey, range: Range): Promise<{ rows: MessageRow[]; more: boolean }> {
    return this.read(db, thread, range, this.columns);
  }

  /** Like `page`, with only what a replay needs. */
  logPage(db: Db, thread: ThreadKey, range: Range): Promise<{ rows: LogRow[]; more: boolean }> {
    return this.read(db, thread, range, LOG_COLUMNS);
  }

  /** Every message in the range, `limit` at a time. */
  async *scan(db: Db, thread: ThreadKey, range: Range): AsyncGenerator<MessageRow> {
    for (let next: Range | undefined = range; next;) {
      const { rows, more }: { rows: MessageRow[]; more: boolean } = await this.page(db, thread, next);
      yield* rows;
      next = more ? { ...range, [range.order === 'desc' ? 'before' : 'after']: rows.at(-1)?.seq } : undefined;
    }
  }

  /** The given system prompt, and the system messages in front of the first message of another role. */
  leading(db: Db, { pk }: ThreadKey, promptSeq: number | null, lastSeq: number): Promise<LogRow[]> {
    return db.query(
      `SELECT ${LOG_COLUMNS} FROM messages WHERE thread_pk = $1 AND seq = $2
       UNION ALL (
         SELECT ${LOG_COLUMNS} FROM messages WHERE thread_pk = $1 AND NOT is_prompt
         AND seq <= least($3, (SELECT seq - 1 FROM messages WHERE thread_pk = $1 AND role <> 'system' ORDER BY seq LIMIT 1))
         ORDER BY seq)`,
      [pk, promptSeq, lastSeq],
    );
  }

  async totals(db: Db, { pk }: ThreadKey, throughSeq: number): Promise<Totals> {
    const [totals] = await db.query<[Totals]>(
      `SELECT count(*) AS "messageCount", count(*) FILTER (WHERE is_prompt) AS "promptCount",
         coalesce(sum(tokens) FILTER (WHERE NOT is_prompt), 0) AS "tokenTotal",
         coalesce(sum(input_tokens), 0) AS "inputTokens", coalesce(sum(output_tokens), 0) AS "outputTokens",
         coalesce(bool_or(has_thinking), false) AS "hasThinking", coalesce(bool_or(role = 'assistant'), false) AS "modelLocked"
       FROM messages WHERE thread_pk = $1 AND seq <= $2`,
      [pk, throughSeq],
    );
    return totals;
  }

  async insert(tx: Db, { pk }: ThreadKey, messages: NewMessage[]): Promise<void> {
    await tx.query(
      `INSERT INTO messages (thread_pk, created_at, ${NEW_MESSAGE.columns})
       SELECT $1, m."createdAt", ${NEW_MESSAGE.values}
       FROM json_to_recordset($2) AS m("createdAt" timestamptz, ${NEW_MESSAGE.record})`,
      [pk, JSON.stringify(messages)],
    );
  }

  async copy(tx: Db, from: ThreadKey, to: ThreadKey, throughSeq: number): Promise<void> {
    await tx.query(
      `INSERT INTO messages (thread_pk, created_at, ${NEW_MESSAGE.columns})
       SELECT $2, created_at, ${NEW_MESSAGE.columns} FROM messages WHERE thread_pk = $1 AND seq <= $3`,
      [from.pk, to.pk, throughSeq],
    );
  }

  async rewrite(
    tx: Db,
    { pk }: ThreadKey,
    seq: number,
    changes: Pick<StoredMessage, 'body' | 'tokens'>,
  ): Promise<void> {
    await tx.withRepository(this.messages).update({ threadPk: pk, seq }, changes);
  }

  /** Both bounds are inclusive. Returns how many were deleted. */
  async deleteRange(tx: Db, { pk }: ThreadKey, from: number, through: number): Promise<number> {
    return (await tx.withRepository(this.messages).delete({ threadPk: pk, seq: Between(from, through) })).affected ?? 0;
  }

  async deleteEach(tx: Db, { pk }: ThreadKey, seqs: number[]): Promise<void> {
    await tx.query('DELETE FROM messages WHERE thread_pk = $1 AND seq = ANY ($2)', [pk, seqs]);
  }

  private async read<Row>(db: Db, { pk }: ThreadKey, range: Range, columns: string) {
    const { after = 0, before = END, order = 'asc', limit, bytes = PAGE_BYTES } = range;
    const parameters: unknown[] = [pk, after, before, limit + 1, bytes];
    const where = (test: (parameter: string) => string, value: unknown) =>
      value === undefined ? '' : `AND ${test(`$${parameters.push(value)}`)}`;
    // One row past the limits comes back without its body, to show that there is more.
    const rows = await db.query<(Row & { body: string | null })[]>(
      `SELECT ${columns.replace(/body( AS "body")?/, 'CASE WHEN ahead < $5 AND place < $4 THEN body END AS body')}
       FROM (
         SELECT *, sum(octet_length(body)) OVER earlier - octet_length(body) AS ahead, row_number() OVER earlier AS place
         FROM (
           SELECT * FROM messages WHERE thread_pk = $1 AND seq > $2::bigint AND seq < $3::bigint
           ${where((value) => `role = ${value}`, range.role)} ${where((value) => `is_prompt = ${value}`, range.isPrompt)}
           ${where((value) => `strpos(body, ${value}) > 0`, range.holding)}
           ORDER BY seq ${order} LIMIT $4) AS page
         WINDOW earlier AS (ORDER BY seq ${order} ROWS UNBOUNDED PRECEDING)) AS measured
       ORDER BY seq ${order}`,
      parameters,
    );
    const end = rows.findIndex((row) => row.body === null);
    return { rows: (end < 0 ? rows : rows.slice(0, end)) as Row[], more: end >= 0 };
  }
}
