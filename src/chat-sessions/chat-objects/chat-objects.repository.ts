import { Injectable } from '@nestjs/common';
import { InjectRepository } from '@nestjs/typeorm';
import { In, Not, Repository } from 'typeorm';
import { Columns } from '../../database/columns.js';
import type { Db } from '../../database/database.js';
import type { ThreadKey } from '../../history/threads/thread.entity.js';
import type { SessionKey } from '../sessions/session.entity.js';
import { ChatObject, type ChatObjectKey, type ChatObjectRow, type Status } from './chat-object.entity.js';

export type NewChatObject = Pick<
  ChatObject,
  | 'teamId'
  | 'streamId'
  | 'sessionId'
  | 'threadPk'
  | 'threadId'
  | 'threadRevision'
  | 'format'
  | 'model'
  | 'agent'
  | 'userInput'
  | 'metadata'
  | 'leaseSeconds'
>;

export interface ChatObjectFilter {
  sessionId?: string;
  threadId?: string;
  /** Only those of this user's threads, children apart. */
  userId?: string;
  status?: Status;
  beforePk?: number;
}

const LAPSED = `status = 'running' AND lease_expires_at <= now()`;

@Injectable()
export class ChatObjectsRepository {
  private readonly columns: string;

  constructor(@InjectRepository(ChatObject) private readonly objects: Repository<ChatObject>) {
    this.columns = `${Columns.of(objects).asFields}, ${LAPSED} AS lapsed`;
  }

  async find(db: Db, { teamId, streamId }: ChatObjectKey): Promise<ChatObjectRow | undefined> {
    return (await this.select(db, 'team_id = $1 AND stream_id = $2', [teamId, streamId]))[0];
  }

  /** Where a thread is locked too, the thread comes first. */
  async lock(tx: Db, { teamId, streamId }: ChatObjectKey): Promise<ChatObjectRow | undefined> {
    return (await this.select(tx, 'team_id = $1 AND stream_id = $2 FOR NO KEY UPDATE', [teamId, streamId]))[0];
  }

  lockRunningOn(tx: Db, { pk }: ThreadKey): Promise<ChatObjectRow[]> {
    return this.select(tx, `thread_pk = $1 AND status = 'running' ORDER BY pk FOR NO KEY UPDATE`, [pk]);
  }

  async isRunningOn(db: Db, { pk }: ThreadKey): Promise<boolean> {
    return (
      (await this.select(db, `thread_pk = $1 AND status = 'running' AND lease_expires_at > now() LIMIT 1`, [pk]))
        .length > 0
    );
  }

  list(
    db: Db,
    teamId: number,
    { sessionId, threadId, userId, status, beforePk }: ChatObjectFilter,
    limit: number,
  ): Promise<ChatObjectRow[]> {
    return this.select(
      db,
      `team_id = $1 AND ($2::text IS NULL OR session_id = $2) AND ($4::text IS NULL OR status = $4) AND ($5::bigint IS NULL OR pk < $5)
       AND ($3::text IS NULL OR thread_pk = (SELECT pk FROM threads WHERE team_id = $1 AND id = $3))
       AND ($7::text IS NULL OR thread_pk = ANY (ARRAY(SELECT pk FROM threads WHERE team_id = $1 AND user_id = $7 AND parent_id IS NULL)))
       ORDER BY pk DESC LIMIT $6`,
      [teamId, sessionId, threadId, status, beforePk, limit, userId],
    );
  }

  /** Of one team or, for the job, of all. */
  listLapsed(db: Db, teamId: number | null, limit: number): Promise<ChatObjectKey[]> {
    return db.query(
      `SELECT team_id AS "teamId", stream_id AS "streamId" FROM chat_objects
       WHERE ${LAPSED} AND ($1::int IS NULL OR team_id = $1) ORDER BY lease_expires_at LIMIT $2`,
      [teamId, limit],
    );
  }

  /** Undefined if the team has a chat object with this id. */
  async insert(tx: Db, object: NewChatObject): Promise<ChatObjectRow | undefined> {
    const leaseExpiresAt = () => `now() + make_interval(secs => ${object.leaseSeconds})`;
    const insert = tx.withRepository(this.objects).createQueryBuilder().insert();
    const result = await insert
      .values({ ...object, status: 'running', leaseExpiresAt })
      .orIgnore()
      .execute();
    return (result.raw as unknown[]).length ? this.find(tx, object) : undefined;
  }

  renew(tx: Db, { pk }: ChatObject, added = { count: 0, bytes: 0 }): Promise<ChatObjectRow> {
    const lease = 'last_call_at = now(), lease_expires_at = now() + make_interval(secs => lease_seconds)';
    const events = 'event_count = event_count + $2, event_bytes = event_bytes + $3';
    const begun = `thread_seq = CASE WHEN event_count = 0 AND $2 > 0
      THEN (SELECT last_seq FROM threads WHERE pk = thread_pk) ELSE thread_seq END`;
    return this.update(tx, [lease, events, begun].join(), [pk, added.count, added.bytes]);
  }

  finish(
    tx: Db,
    { pk }: ChatObject,
    end: Pick<ChatObject, 'status' | 'ending' | 'error' | 'replySeq'>,
  ): Promise<ChatObjectRow> {
    const changes = 'status = $2, ending = $3, error = $4, reply_seq = $5, finished_at = now()';
    return this.update(tx, changes, [pk, end.status, end.ending, end.error, end.replySeq]);
  }

  /** Newest first. */
  outline(db: Db, { teamId, id }: SessionKey): Promise<Pick<ChatObject, 'pk' | 'status'>[]> {
    const where = { teamId, sessionId: id };
    return db.withRepository(this.objects).find({ select: { pk: true, status: true }, where, order: { pk: 'DESC' } });
  }

  /** The sessions, after `afterId`, that have more than `count` chat objects. */
  async sessionsWithMore(db: Db, teamId: number, count: number, afterId: string, limit: number): Promise<string[]> {
    const rows = await db.query<{ id: string }[]>(
      `SELECT session_id AS id FROM chat_objects WHERE team_id = $1 AND session_id > $3
       GROUP BY session_id HAVING count(*) > $2 ORDER BY session_id LIMIT $4`,
      [teamId, count, afterId, limit],
    );
    return rows.map(({ id }) => id);
  }

  async deleteFinished(tx: Db, teamId: number, pks: number[]): Promise<number> {
    return (
      (await tx.withRepository(this.objects).delete({ teamId, pk: In(pks), status: Not('running') })).affected ?? 0
    );
  }

  private select(db: Db, condition: string, parameters: unknown[]): Promise<ChatObjectRow[]> {
    return db.query(`SELECT ${this.columns} FROM chat_objects WHERE ${condition}`, parameters);
  }

  private async update(tx: Db, changes: string, parameters: unknown[]): Promise<ChatObjectRow> {
    const sql = `UPDATE chat_objects SET ${changes} WHERE pk = $1 RETURNING ${this.columns}`;
    const [[row]] = await tx.query<[[ChatObjectRow], number]>(sql, parameters);
    return row;
  }
}
