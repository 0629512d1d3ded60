import { Injectable } from '@nestjs/common';
import { InjectRepository } from '@nestjs/typeorm';
import { IsNull, LessThan, MoreThan, Repository } from 'typeorm';
import type { Db } from '../../database/database.js';
import type { Place } from '../branches/joints.js';
import type { ThreadKey } from '../threads/thread.entity.js';
import { Compaction } from './compaction.entity.js';

export interface NewCompaction {
  throughSeq: number;
  atSeq: number;
  summary: string;
  branchId?: string;
  createdAt?: Date;
}

/** Only `listAll` sees past the current line. */
@Injectable()
export class CompactionsRepository {
  constructor(@InjectRepository(Compaction) private readonly compactions: Repository<Compaction>) {}

  newest(db: Db, { pk }: ThreadKey, madeBeforeSeq?: number): Promise<Compaction | null> {
    const where = {
      threadPk: pk,
      branchId: IsNull(),
      ...(madeBeforeSeq !== undefined && { atSeq: LessThan(madeBeforeSeq) }),
    };
    return db.withRepository(this.compactions).findOne({ where, order: { pk: 'DESC' } });
  }

  /** Newest first. */
  list(db: Db, { pk }: ThreadKey, beforePk: number | undefined, take: number): Promise<Compaction[]> {
    const where = { threadPk: pk, branchId: IsNull(), ...(beforePk !== undefined && { pk: LessThan(beforePk) }) };
    return db.withRepository(this.compactions).find({ where, order: { pk: 'DESC' }, take });
  }

  /** Of every line, oldest first. */
  listAll(db: Db, { pk }: ThreadKey, afterPk: number, take: number): Promise<Compaction[]> {
    const where = { threadPk: pk, pk: MoreThan(afterPk) };
    return db.withRepository(this.compactions).find({ where, order: { pk: 'ASC' }, take });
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
       WHERE thread_pk = $1 AND branch_id IS NULL AND through_seq <= $3 ORDER BY pk`,
      [from.pk, to.pk, throughSeq],
    );
  }

  /** Deletes those that cover a message: its line's from there on, and all of the branches that hang off those. */
  async deleteCovering(tx: Db, { pk }: ThreadKey, { branchId, seq }: Place, hanging: readonly string[]): Promise<void> {
    await tx.query(
      `DELETE FROM compactions WHERE thread_pk = $1
       AND (branch_id IS NOT DISTINCT FROM $2 AND through_seq >= $3 OR branch_id = ANY ($4))`,
      [pk, branchId, seq, hanging],
    );
  }
}
