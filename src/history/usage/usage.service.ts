import { Injectable } from '@nestjs/common';
import { Database } from '../../database/database.js';
import { decodeCursor, pageOf, type Page } from '../../http/paging.js';
import { tokensView } from '../threads/threads.dto.js';
import type { DailyUsageView, UsageQuery } from './usage.dto.js';
import { UsageRepository } from './usage.repository.js';

@Injectable()
export class UsageService {
  constructor(
    private readonly database: Database,
    private readonly usage: UsageRepository,
  ) {}

  async list(teamId: number, { from, to, cursor, limit }: UsageQuery): Promise<Page<DailyUsageView>> {
    const [offset = 0] = decodeCursor(cursor);
    const rows = await this.usage.byDayAndModel(this.database.pool, teamId, { from, to }, offset, limit + 1);
    return pageOf(
      rows,
      limit,
      () => [offset + limit],
      (row) => ({ ...row, ...tokensView(row) }),
    );
  }
}
