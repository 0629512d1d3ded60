import { Injectable } from '@nestjs/common';
import { Database } from '../../database/database.js';
import { readStored } from '../../formats/read.js';
import { decodeCursor, pageOf, type Page } from '../../http/paging.js';
import { invalid } from '../../http/problem.js';
import type { Caller } from '../../http/team-request.js';
import type { SearchHitView, SearchQuery } from './search.dto.js';
import { SearchRepository, type Match, type Search } from './search.repository.js';
import { snippetOf } from './snippet.js';
import { saidIn, split } from './words.js';

const MAX_QUERY_CHARS = 1000;

@Injectable()
export class SearchService {
  constructor(
    private readonly database: Database,
    private readonly index: SearchRepository,
  ) {}

  async search(caller: Caller, { q, userId, threadId, cursor, limit }: SearchQuery): Promise<Page<SearchHitView>> {
    if (q.length > MAX_QUERY_CHARS) throw invalid(`q is longer than ${MAX_QUERY_CHARS} characters.`);
    const [offset = 0] = decodeCursor(cursor);
    const words = split(q, { lastCharacters: false });
    const search = { teamId: caller.teamId, words, userId, threadId, withChildren: caller.userId === undefined };
    const matches = words.length ? await this.find(search, offset, limit + 1) : [];
    return pageOf(
      matches,
      limit,
      () => [offset + limit],
      ({ format, body, ...hit }) => ({
        ...hit,
        snippet: snippetOf(saidIn(readStored(format, body, false)), words),
      }),
    );
  }

  private find(search: Search, offset: number, limit: number): Promise<Match[]> {
    return this.database.transaction(async (tx) => {
      const places = (await this.index.lookUp(tx, search)) ?? (await this.index.walkBack(tx, search));
      return this.index.rank(tx, search, places, offset, limit);
    });
  }
}
