import { Body, Controller, Param, Post } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { Recorded } from '../access-log/recorded.js';
import { TeamId } from '../auth/access.js';
import { Route } from '../http/describe.js';
import { RedactionInput, RedactionView } from './redaction.dto.js';
import { RedactionService } from './redaction.service.js';
import { MARK } from './redactor.js';

@ApiTags('Editing')
@Controller('v1/threads/:id/redactions')
export class RedactionController {
  constructor(private readonly redactions: RedactionService) {}

  @Post()
  @Recorded('redact')
  @Route(`Replace a text with ${MARK} wherever the thread holds it`, {
    answer: RedactionView,
    idempotent: true,
    description: 'Forks and child threads are other threads, and files are not looked into.',
  })
  redactThread(
    @TeamId() teamId: number,
    @Param('id') id: string,
    @Body() input: RedactionInput,
  ): Promise<RedactionView> {
    return this.redactions.redact(teamId, id, input.text);
  }
}
