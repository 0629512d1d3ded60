import { Injectable } from '@nestjs/common';
import { Database, type Db } from '../database/database.js';
import { BranchesRepository, type BranchRow } from '../history/branches/branches.repository.js';
import { Switcher, type Switched } from '../history/branches/switcher.js';
import { Editor } from '../history/edits/editor.js';
import type { ThreadKey } from '../history/threads/thread.entity.js';
import { ThreadsService } from '../history/threads/threads.service.js';
import { decodeCursor, pageOf, type Page, type PageQuery } from '../http/paging.js';
import { notFound } from '../http/problem.js';
import { branchView, type BranchView } from './branches.dto.js';

@Injectable()
export class BranchesService {
  constructor(
    private readonly database: Database,
    private readonly threads: ThreadsService,
    private readonly branches: BranchesRepository,
    private readonly switcher: Switcher,
    private readonly editor: Editor,
  ) {}

  async list(teamId: number, threadId: string, { cursor, limit }: PageQuery): Promise<Page<BranchView>> {
    const thread = await this.threads.get(teamId, threadId);
    const branches = await this.branches.list(this.database.pool, thread, decodeCursor(cursor)[0], limit + 1);
    return pageOf(branches, limit, ({ firstSeq }) => [firstSeq], branchView);
  }

  switchTo(teamId: number, threadId: string, branchId: string): Promise<Switched> {
    return this.database.transaction(async (tx) => {
      const thread = await this.threads.lock(tx, teamId, threadId);
      const { lastSeq } = await this.get(tx, thread, branchId);
      return this.switcher.endLineAt(tx, thread, { branchId, seq: lastSeq });
    });
  }

  delete(teamId: number, threadId: string, branchId: string): Promise<void> {
    return this.database.transaction(async (tx) => {
      const thread = await this.threads.lock(tx, teamId, threadId);
      const { firstSeq } = await this.get(tx, thread, branchId);
      await this.editor.removeFrom(tx, thread, { branchId, seq: firstSeq });
    });
  }

  private async get(db: Db, thread: ThreadKey, branchId: string): Promise<BranchRow> {
    const branch = await this.branches.find(db, thread, branchId);
    if (!branch) throw notFound('branch');
    return branch;
  }
}
