import { Module } from '@nestjs/common';
import { TypeOrmModule } from '@nestjs/typeorm';
import { ChatObject } from '../chat-sessions/chat-objects/chat-object.entity.js';
import { ChatObjectsRepository } from '../chat-sessions/chat-objects/chat-objects.repository.js';
import { EventsRepository } from '../chat-sessions/streams/events.repository.js';
import { StreamEvent } from '../chat-sessions/streams/stream-event.entity.js';
import { HistoryModule } from '../history/history.module.js';
import { PageController } from './page.controller.js';
import { TranscriptController } from './transcript/transcript.controller.js';
import { TranscriptService } from './transcript/transcript.service.js';

@Module({
  imports: [HistoryModule, TypeOrmModule.forFeature([ChatObject, StreamEvent])],
  controllers: [PageController, TranscriptController],
  providers: [TranscriptService, ChatObjectsRepository, EventsRepository],
})
export class ConsoleModule {}
