import { Module } from '@nestjs/common';
import { ChatSessionsModule } from '../chat-sessions/chat-sessions.module.js';
import { HistoryModule } from '../history/history.module.js';
import { PageController } from './page.controller.js';
import { TranscriptController } from './transcript/transcript.controller.js';
import { TranscriptService } from './transcript/transcript.service.js';

@Module({
  imports: [HistoryModule, ChatSessionsModule],
  controllers: [PageController, TranscriptController],
  providers: [TranscriptService],
})
export class ConsoleModule {}
