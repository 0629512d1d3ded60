import { Injectable } from '@nestjs/common';
import { Database } from '../../database/database.js';
import { threadView } from '../../history/threads/threads.dto.js';
import { ThreadsService } from '../../history/threads/threads.service.js';
import { ToolsService } from '../../history/tools/tools.service.js';
import { RawJson } from '../../json/exact.js';
import type { OverviewView, ToolsView } from './overview.dto.js';
import { OverviewRepository } from './overview.repository.js';

@Injectable()
export class OverviewService {
  constructor(
    private readonly database: Database,
    private readonly threads: ThreadsService,
    private readonly tools: ToolsService,
    private readonly overviews: OverviewRepository,
  ) {}

  async of(teamId: number, id: string): Promise<OverviewView> {
    const { pool } = this.database;
    const thread = await this.threads.get(teamId, id);
    const { version, toolsHash } = thread;
    const toolCount = (await this.tools.of(pool, thread))?.tools.length ?? 0;
    return { ...threadView(thread), version, ...(await this.overviews.counts(pool, thread)), toolCount, toolsHash };
  }

  async toolsOf(teamId: number, id: string): Promise<ToolsView> {
    const set = await this.tools.of(this.database.pool, await this.threads.get(teamId, id));
    return { format: set?.format ?? null, tools: new RawJson(set?.body ?? '[]') };
  }
}
