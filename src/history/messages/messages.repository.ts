import { Injectable } from '@nestjs/common';
import { InjectRepository } from '@nestjs/typeorm';
import { Between, MoreThan, Repository } from 'typeorm';
import { Columns } from '../../database/columns.js';
import type { Db } from '../../database/database.js';
import type { Role } from '../../formats/message.js';
import type { Thread, ThreadKey } from '../threads/thread.entity.js';
import { LOG_COLUMNS, StoredMessage, type LogRow, type MessageRow, type NewMessage } from './message.entity.js';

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

/** Both bounds are inclusive. */
export interface SeqRange {
  from: number;
  through: number;
}

export type Totals = Pick<
  Thread,
  'messageCount' | 'promptCount' | 'tokenTotal' | 'inputTokens' | 'outputTokens' | 'hasThinking'
>;

const PAGE_BYTES = 8 * 1024 * 1024;
const END = 2 ** 31;

@Injectable()
export class MessagesRepository {
  private readonly columns: Columns<StoredMessage>;
  private readonly listed: Columns<StoredMessage>;
  private readonly logged: Columns<StoredMessage>;

  constructor(@InjectRepository(StoredMessage) private readonly messages: Repository<StoredMessage>) {
    this.columns = Columns.of(messages);
    this.listed = this.columns.except('threadPk', 'words');
    this.logged = this.columns.only(...LOG_COLUMNS);
  }

  page(db: Db, thread: ThreadKey, range: Range): Promise<{ rows: MessageRow[]; more: boolean }> {
    return this.read(db, thread, range, this.listed);
  }

  /** Like `page`, with only what a replay needs. */
  logPage(db: Db, thread: ThreadKey, range: Range): Promise<{ rows: LogRow[]; more: boolean }> {
    return this.read(db, thread, range, this.logged);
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
      `SELECT ${this.logged.asFields} FROM messages WHERE thread_pk = $1 AND seq = $2
       UNION ALL (
         SELECT ${this.logged.asFields} FROM messages WHERE thread_pk = $1 AND NOT is_prompt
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
         coalesce(bool_or(has_thinking), false) AS "hasThinking"
       FROM messages WHERE thread_pk = $1 AND seq <= $2`,
      [pk, throughSeq],
    );
    return totals;
  }

  /** The token estimate for the messages after `seq`, system prompts apart. */
  async tokensAfter(db: Db, { pk }: ThreadKey, seq: number): Promise<number> {
    const where = { threadPk: pk, seq: MoreThan(seq), isPrompt: false };
    return (await db.withRepository(this.messages).sum('tokens', where)) ?? 0;
  }

  exists(db: Db, { pk }: ThreadKey, { from, through }: SeqRange): Promise<boolean> {
    return db.withRepository(this.messages).existsBy({ threadPk: pk, seq: Between(from, through) });
  }

  async insert(tx: Db, messages: Required<NewMessage>[]): Promise<void> {
    await tx.query('INSERT INTO messages SELECT * FROM json_populate_recordset(NULL::messages, $1)', [
      this.columns.json(messages),
    ]);
  }

  async copy(tx: Db, from: ThreadKey, to: ThreadKey, throughSeq: number): Promise<void> {
    const { names } = this.columns.except('threadPk');
    await tx.query(
      `INSERT INTO messages (thread_pk, ${names}) SELECT $2, ${names} FROM messages WHERE thread_pk = $1 AND seq <= $3`,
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

  /** Returns how many were deleted. */
  async deleteRange(tx: Db, { pk }: ThreadKey, { from, through }: SeqRange): Promise<number> {
    return (await tx.withRepository(this.messages).delete({ threadPk: pk, seq: Between(from, through) })).affected ?? 0;
  }

  async deleteEach(tx: Db, { pk }: ThreadKey, seqs: number[]): Promise<void> {
    await tx.query('DELETE FROM messages WHERE thread_pk = $1 AND seq = ANY ($2)', [pk, seqs]);
  }

  private async read<Row>(db: Db, { pk }: ThreadKey, range: Range, columns: Columns<StoredMessage>) {
    const { after = 0, before = END, order = 'asc', limit, bytes = PAGE_BYTES } = range;
    const parameters: unknown[] = [pk, after, before, limit + 1, bytes];
    const where = (test: (parameter: string) => string, value: unknown) =>
      value === undefined ? '' : `AND ${test(`$${parameters.push(value)}`)}`;
    // One row past the limits comes back without its body, to show that there is more.
    const rows = await db.query<(Row & { body: string | null })[]>(
      `SELECT ${columns.except('body').asFields}, CASE WHEN ahead < $5 AND place < $4 THEN body END AS body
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
