import { Body, Controller, Delete, Get, Param, Patch, Post, Put, Query, Req, Res } from '@nestjs/common';
import { ApiQuery, ApiResponse, ApiTags } from '@nestjs/swagger';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { ifBody, Recorded } from '../../access-log/recorded.js';
import { CalledBy, narrowedTo, OpenToTokens, TeamId } from '../../auth/access.js';
import { Route } from '../../http/describe.js';
import type { Page } from '../../http/paging.js';
import { invalid, Problem } from '../../http/problem.js';
import type { Caller } from '../../http/team-request.js';
import { ThreadInput, ThreadPatch, ThreadsQuery, ThreadView, threadView } from './threads.dto.js';
import { ThreadsService } from './threads.service.js';

@ApiTags('Threads')
@Controller('v1/threads')
export class ThreadsController {
  constructor(private readonly threads: ThreadsService) {}

  @Post()
  @Route('Make a thread under a new id', { status: 201, answer: ThreadView })
  async createThread(@TeamId() teamId: number, @Body() input: ThreadInput): Promise<ThreadView> {
    return threadView((await this.threads.ensure(teamId, undefined, input)).thread);
  }

  @Put(':id')
  @Route('Make a thread under your own id, unless it exists', { status: 201, answer: ThreadView })
  @ApiResponse({ status: 200, description: 'It was there, and is untouched.', type: ThreadView })
  async ensureThread(
    @TeamId() teamId: number,
    @Param('id') id: string,
    @Body() input: ThreadInput,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<ThreadView> {
    const { thread, created } = await this.threads.ensure(teamId, id, input);
    reply.status(created ? 201 : 200);
    return threadView(thread);
  }

  @Get()
  @OpenToTokens()
  @Route('List threads, latest activity first', { pageOf: ThreadView })
  @ApiQuery({
    name: 'filters',
    required: false,
    description:
      'Parameters of the form `metadata.KEY=VALUE`, such as `{"metadata.source": "web"}`. Only threads whose metadata has all those values.',
    style: 'form',
    explode: true,
    schema: { type: 'object', additionalProperties: { type: 'string' }, example: {} },
  })
  async listThreads(
    @CalledBy() caller: Caller,
    @Query() query: ThreadsQuery,
    @Req() request: FastifyRequest,
  ): Promise<Page<ThreadView>> {
    const metadata = metadataFilter(request.query as Record<string, string | string[]>);
    const visible = narrowedTo(caller, query);
    return visible ? this.threads.list(caller.teamId, visible, metadata) : { data: [], nextCursor: null };
  }

  @Get(':id')
  @OpenToTokens()
  @Route('Read a thread', { answer: ThreadView })
  async getThread(@TeamId() teamId: number, @Param('id') id: string): Promise<ThreadView> {
    return threadView(await this.threads.get(teamId, id));
  }

  @Patch(':id')
  @OpenToTokens()
  @Recorded('retention', ifBody(ThreadPatch, ({ retentionDays }) => retentionDays !== undefined))
  @Route('Change a thread', { answer: ThreadView })
  async changeThread(
    @CalledBy() { teamId, userId }: Caller,
    @Param('id') id: string,
    @Body() patch: ThreadPatch,
  ): Promise<ThreadView> {
    const [other] = Object.keys(patch).filter((field) => field !== 'title');
    if (userId !== undefined && other)
      throw new Problem(403, 'forbidden', `A user's token may set title, but not ${other}.`);
    return threadView(await this.threads.change(teamId, id, patch));
  }

  @Delete(':id')
  @OpenToTokens()
  @Recorded('erase')
  @Route('Erase a thread and all that belongs to it')
  deleteThread(@TeamId() teamId: number, @Param('id') id: string): Promise<void> {
    return this.threads.delete(teamId, id);
  }
}

/** A filter that is not understood is refused: ignoring it would list threads that the caller did not ask for. */
function metadataFilter(query: Record<string, string | string[]>): [string, string][] {
  const prefix = 'metadata.';
  return Object.entries(query)
    .filter(([name]) => /[.[]/.test(name))
    .map(([name, value]) => {
      if (name.startsWith(prefix) && typeof value === 'string') return [name.slice(prefix.length), value];
      throw invalid(`${name.slice(0, 100)} is not a filter. Write metadata.KEY=VALUE, once for each key.`);
    });
}
