import { Module } from '@nestjs/common';
import { ChatSessionsModule } from '../chat-sessions/chat-sessions.module.js';
import { HistoryModule } from '../history/history.module.js';
import { MediaModule } from '../media/media.module.js';
import { OverviewController } from './overview/overview.controller.js';
import { OverviewRepository } from './overview/overview.repository.js';
import { OverviewService } from './overview/overview.service.js';
import { PageController } from './page.controller.js';
import { TranscriptController } from './transcript/transcript.controller.js';
import { TranscriptService } from './transcript/transcript.service.js';
import { VersionsRepository } from './transcript/versions.repository.js';

@Module({
  imports: [HistoryModule, ChatSessionsModule, MediaModule],
  controllers: [PageController, OverviewController, TranscriptController],
  providers: [OverviewService, OverviewRepository, TranscriptService, VersionsRepository],
})
export class ConsoleModule {}
