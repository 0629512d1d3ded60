import { Controller, Get, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { TeamId } from '../../auth/access.js';
import { Route } from '../../http/describe.js';
import type { Page } from '../../http/paging.js';
import { DailyUsageView, UsageQuery } from './usage.dto.js';
import { UsageService } from './usage.service.js';

@ApiTags('Team')
@Controller('v1/usage')
export class UsageController {
  constructor(private readonly usage: UsageService) {}

  @Get()
  @Route("The team's token usage by day and model, newest first", { pageOf: DailyUsageView })
  listUsage(@TeamId() teamId: number, @Query() query: UsageQuery): Promise<Page<DailyUsageView>> {
    return this.usage.list(teamId, query);
  }
}
