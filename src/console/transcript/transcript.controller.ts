import { Controller, Get, Param, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { TeamId } from '../../auth/access.js';
import { MessagesQuery } from '../../history/messages/messages.dto.js';
import { Route } from '../../http/describe.js';
import type { Page } from '../../http/paging.js';
import { ReplySoFarView, TranscriptMessageView } from './transcript.dto.js';
import { PAIRING_MARGIN, TranscriptService } from './transcript.service.js';

@ApiTags('Transcripts')
@Controller('v1')
export class TranscriptController {
  constructor(private readonly transcripts: TranscriptService) {}

  @Get('threads/:id/transcript')
  @Route("List a thread's messages in one form, whatever their formats", {
    pageOf: TranscriptMessageView,
    description: `For showing to people. Calls and results are paired as in a replay, up to ${PAIRING_MARGIN} messages beyond the page.`,
  })
  listTranscript(
    @TeamId() teamId: number,
    @Param('id') id: string,
    @Query() query: MessagesQuery,
  ): Promise<Page<TranscriptMessageView>> {
    return this.transcripts.ofThread(teamId, id, query);
  }

  @Get('chat-objects/:streamId/transcript')
  @Route("What a reply's events add up to so far, in the same form", { answer: ReplySoFarView })
  getReplySoFar(@TeamId() teamId: number, @Param('streamId') streamId: string): Promise<ReplySoFarView> {
    return this.transcripts.ofReply({ teamId, streamId });
  }
}
