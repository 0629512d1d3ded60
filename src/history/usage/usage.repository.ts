import { Injectable } from '@nestjs/common';
import { InjectRepository } from '@nestjs/typeorm';
import { Repository } from 'typeorm';
import type { Db } from '../../database/database.js';
import type { MessageRow } from '../messages/message.entity.js';
import { COUNTS, SUMS } from './token-counts.js';
import { UsageRecord } from './usage-record.entity.js';

export type DailyUsage = Omit<UsageRecord, 'pk' | 'teamId'> & { replies: number };

@Injectable()
export class UsageRepository {
  constructor(@InjectRepository(UsageRecord) private readonly records: Repository<UsageRecord>) {}

  /** For usage that comes with no new message. An append's own statement records the rest. */
  async record(tx: Db, teamId: number, row: Pick<MessageRow, 'model' | (typeof COUNTS)[number]>): Promise<void> {
    if (row.inputTokens === null) return;
    const counts = Object.fromEntries(COUNTS.map((count) => [count, row[count] ?? 0]));
    const day = () => `(now() AT TIME ZONE 'UTC')::date`;
    await tx.withRepository(this.records).insert({ teamId, day, model: row.model, ...counts });
  }

  byDayAndModel(
    db: Db,
    teamId: number,
    days: { from?: string; to?: string },
    offset: number,
    limit: number,
  ): Promise<DailyUsage[]> {
    const query = db
      .withRepository(this.records)
      .createQueryBuilder('u')
      .select([`to_char(u.day, 'YYYY-MM-DD') AS day`, 'u.model AS model', 'count(*) AS replies'])
      .addSelect(SUMS)
      .where({ teamId });
    if (days.from) query.andWhere('u.day >= :from', days);
    if (days.to) query.andWhere('u.day <= :to', days);
    return query
      .groupBy('u.day, u.model')
      .orderBy({ 'u.day': 'DESC', 'u.model': 'ASC' })
      .offset(offset)
      .limit(limit)
      .getRawMany();
  }
}
