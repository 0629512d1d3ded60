import { Injectable } from '@nestjs/common';
import { InjectRepository } from '@nestjs/typeorm';
import { Repository } from 'typeorm';
import type { Db } from '../../database/database.js';
import { SUMS } from './token-counts.js';
import { UsageRecord } from './usage-record.entity.js';

export type DailyUsage = Omit<UsageRecord, 'pk' | 'teamId'> & { replies: number };

@Injectable()
export class UsageRepository {
  constructor(@InjectRepository(UsageRecord) private readonly records: Repository<UsageRecord>) {}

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
