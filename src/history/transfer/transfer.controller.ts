import { Controller, Get, Post, Query, Req, Res } from '@nestjs/common';
import { ApiBody, ApiConsumes, ApiTags } from '@nestjs/swagger';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { Recorded } from '../../access-log/recorded.js';
import { TeamId } from '../../auth/access.js';
import { Settings } from '../../config/settings.js';
import { TakesAnyFile } from '../../http/adapter.js';
import { Route } from '../../http/describe.js';
import { FairQueue } from '../../http/fair-queue.js';
import { chunksOf, sendStream } from '../../http/streams.js';
import { ExportService } from './export.service.js';
import { ImportService } from './import.service.js';
import { importTooLarge } from './line-reader.js';
import { ExportQuery, ImportView } from './transfer.dto.js';

const JSON_LINES = 'application/x-ndjson';

@ApiTags('Team')
@Controller('v1')
export class TransferController {
  constructor(
    private readonly exports: ExportService,
    private readonly imports: ImportService,
    private readonly queue: FairQueue,
    private readonly settings: Settings,
  ) {}

  @Get('export')
  @Recorded('export')
  @Route("Export the team's threads as JSON Lines", { mediaType: JSON_LINES })
  async exportThreads(
    @TeamId() teamId: number,
    @Query() { userId }: ExportQuery,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    const lines = this.queue.inSteps(teamId, await this.exports.open(teamId, userId));
    await sendStream(reply.header('content-disposition', 'attachment; filename="threads.jsonl"'), JSON_LINES, lines);
  }

  @Post('import')
  @Recorded('import')
  @Route('Import an export, or conversations as JSON Lines or a JSON array', {
    answer: ImportView,
    description:
      "A conversation is `{id?, title?, createdAt?, dates?, format?, system?, messages}`, or has ShareGPT's `conversations`. " +
      'Threads that exist are skipped. A bad line stops the import; the refusal has `line`, `imported` and `skipped`.',
  })
  @TakesAnyFile()
  @ApiConsumes(JSON_LINES, 'application/json')
  @ApiBody({
    required: false,
    description: 'A file, whatever its media type. Choose `application/json` for an example.',
    schema: {
      type: 'array',
      items: { type: 'object', additionalProperties: true },
      example: [{ id: 'imported-1', messages: [{ role: 'user', content: 'Hello' }] }],
    },
  })
  importThreads(@TeamId() teamId: number, @Req() { body, headers }: FastifyRequest): Promise<ImportView> {
    if (Number(headers['content-length']) > this.settings.MAX_IMPORT_BYTES) throw importTooLarge(this.settings);
    return this.imports.import(teamId, chunksOf(body));
  }
}
