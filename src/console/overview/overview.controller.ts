import { Controller, Get, Param } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { TeamId } from '../../auth/access.js';
import { Route } from '../../http/describe.js';
import { OverviewView, ToolsView } from './overview.dto.js';
import { OverviewService } from './overview.service.js';

@ApiTags('Transcripts')
@Controller('v1/threads/:id')
export class OverviewController {
  constructor(private readonly overviews: OverviewService) {}

  @Get('overview')
  @Route('A thread, with what hangs off it, and a version to poll', { answer: OverviewView })
  getOverview(@TeamId() teamId: number, @Param('id') id: string): Promise<OverviewView> {
    return this.overviews.of(teamId, id);
  }

  @Get('tools')
  @Route("A thread's tool definitions", { answer: ToolsView })
  getTools(@TeamId() teamId: number, @Param('id') id: string): Promise<ToolsView> {
    return this.overviews.toolsOf(teamId, id);
  }
}
