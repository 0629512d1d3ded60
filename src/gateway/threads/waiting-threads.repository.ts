import { Injectable } from '@nestjs/common';
import { InjectRepository } from '@nestjs/typeorm';
import { Repository } from 'typeorm';
import { Columns } from '../../database/columns.js';
import type { Db } from '../../database/database.js';
import type { ThreadHead } from '../../history/threads/recent-threads.js';
import { Thread, type ThreadKey } from '../../history/threads/thread.entity.js';
import { WaitingThread } from './waiting-thread.entity.js';

@Injectable()
export class WaitingThreadsRepository {
  private readonly threadColumns: string;

  constructor(
    @InjectRepository(WaitingThread) private readonly waiting: Repository<WaitingThread>,
    @InjectRepository(Thread) threads: Repository<Thread>,
  ) {
    this.threadColumns = Columns.of(threads).asFields;
  }

  /** Newest first. */
  list(db: Db, teamId: number, userId: string | null, digests: string[], limit: number): Promise<ThreadHead[]> {
    return db.query(
      `SELECT ${this.threadColumns} FROM threads WHERE team_id = $1 AND user_id IS NOT DISTINCT FROM $2 AND pk IN (
         SELECT thread_pk FROM gateway_threads WHERE reply_digest = ANY ($3) ORDER BY thread_pk DESC LIMIT $4)
       ORDER BY pk DESC`,
      [teamId, userId, digests, limit],
    );
  }

  /** Of calls that want the same thread, one gets it. */
  async take(db: Db, { pk }: ThreadKey): Promise<boolean> {
    return !!(await db.withRepository(this.waiting).delete({ threadPk: pk })).affected;
  }

  async put(db: Db, { pk }: ThreadKey, replyDigest: string): Promise<void> {
    await db.query(
      `INSERT INTO gateway_threads (thread_pk, reply_digest) SELECT pk, $2 FROM threads WHERE pk = $1
       ON CONFLICT (thread_pk) DO UPDATE SET reply_digest = $2`,
      [pk, replyDigest],
    );
  }
}
