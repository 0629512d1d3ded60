import { Controller, Get, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { TeamId } from '../../auth/access.js';
import { Route } from '../../http/describe.js';
import type { Page } from '../../http/paging.js';
import { SearchHitView, SearchQuery } from './search.dto.js';
import { SearchService } from './search.service.js';

@ApiTags('Team')
@Controller('v1/search')
export class SearchController {
  constructor(private readonly searches: SearchService) {}

  @Get()
  @Route('Search what people and models said, best match first', { pageOf: SearchHitView })
  search(@TeamId() teamId: number, @Query() query: SearchQuery): Promise<Page<SearchHitView>> {
    return this.searches.search(teamId, query);
  }
}
