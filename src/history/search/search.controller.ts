import { Controller, Get, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { Recorded } from '../../access-log/recorded.js';
import { CalledBy, narrowedTo, OpenToTokens } from '../../auth/access.js';
import { Route } from '../../http/describe.js';
import type { Page } from '../../http/paging.js';
import type { Caller } from '../../http/team-request.js';
import { SearchHitView, SearchQuery } from './search.dto.js';
import { SearchService } from './search.service.js';

@ApiTags('Team')
@Controller('v1/search')
export class SearchController {
  constructor(private readonly searches: SearchService) {}

  @Get()
  @OpenToTokens()
  @Recorded('read')
  @Route('Search what people and models said, best match first', { pageOf: SearchHitView })
  async search(@CalledBy() caller: Caller, @Query() query: SearchQuery): Promise<Page<SearchHitView>> {
    const visible = narrowedTo(caller, query);
    return visible ? this.searches.search(caller, visible) : { data: [], nextCursor: null };
  }
}
