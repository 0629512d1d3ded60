import { Injectable } from '@nestjs/common';
import { InjectRepository } from '@nestjs/typeorm';
import { LessThan, MoreThan, MoreThanOrEqual, Repository } from 'typeorm';
import type { Db } from '../../database/database.js';
import type { ThreadKey } from '../threads/thread.entity.js';
import { Compaction } from './compaction.entity.js';

export interface NewCompaction {
  throughSeq: number;
  atSeq: number;
  summary: string;
  createdAt?: Date;
}

@Injectable()
export class CompactionsRepository {
  constructor(@InjectRepository(Compaction) private readonly compactions: Repository<Compaction>) {}

  newest(db: Db, { pk }: ThreadKey, madeBeforeSeq?: number): Promise<Compaction | null> {
    const where = { threadPk: pk, ...(madeBeforeSeq !== undefined && { atSeq: LessThan(madeBeforeSeq) }) };
    return db.withRepository(this.compactions).findOne({ where, order: { pk: 'DESC' } });
  }

  list(
    db: Db,
    { pk }: ThreadKey,
    order: 'ASC' | 'DESC',
    afterPk: number | undefined,
    take: number,
  ): Promise<Compaction[]> {
    const after = afterPk === undefined ? {} : { pk: order === 'ASC' ? MoreThan(afterPk) : LessThan(afterPk) };
    return db.withRepository(this.compactions).find({ where: { threadPk: pk, ...after }, order: { pk: order }, take });
  }

  async insert(tx: Db, { pk }: ThreadKey, compaction: NewCompaction): Promise<Compaction> {
    const row = { ...compaction, threadPk: pk, summary: JSON.stringify(compaction.summary) };
    const { generatedMaps } = await tx.withRepository(this.compactions).insert(row);
    return { ...row, ...generatedMaps[0] } as Compaction;
  }

  async copy(tx: Db, from: ThreadKey, to: ThreadKey, throughSeq: number): Promise<void> {
    await tx.query(
      `INSERT INTO compactions (thread_pk, through_seq, at_seq, summary, created_at)
       SELECT $2, through_seq, least(at_seq, $3), summary, created_at FROM compactions
       WHERE thread_pk = $1 AND through_seq <= $3 ORDER BY pk`,
      [from.pk, to.pk, throughSeq],
    );
  }

  /** Deletes those whose summary covers `seq`. */
  async deleteCovering(tx: Db, { pk }: ThreadKey, seq: number): Promise<void> {
    await tx.withRepository(this.compactions).delete({ threadPk: pk, throughSeq: MoreThanOrEqual(seq) });
  }
}
