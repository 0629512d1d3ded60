import { Module } from '@nestjs/common';
import { TypeOrmModule } from '@nestjs/typeorm';
import { BranchesModule } from '../branches/branches.module.js';
import { ChatSessionsModule } from '../chat-sessions/chat-sessions.module.js';
import { HistoryModule } from '../history/history.module.js';
import { Thread } from '../history/threads/thread.entity.js';
import { RefusalShapes } from '../http/refusal-shapes.js';
import { MediaModule } from '../media/media.module.js';
import { ReplayModule } from '../replay/replay.module.js';
import { GATEWAY_PREFIX, GatewayController } from './gateway.controller.js';
import { GatewayService } from './gateway.service.js';
import { gatewayRefusal } from './refusals.js';
import { Recorder } from './relay/recorder.js';
import { Upstreams } from './relay/upstreams.js';
import { BodyReader } from './request/body.reader.js';
import { RequestMender } from './request/request.mender.js';
import { SentLogs } from './request/sent-logs.js';
import { NewMessagesService } from './threads/new-messages.service.js';
import { RequestStore } from './threads/request-store.js';
import { ThreadFinder } from './threads/thread.finder.js';
import { WaitingThread } from './threads/waiting-thread.entity.js';
import { WaitingThreadsRepository } from './threads/waiting-threads.repository.js';

@Module({
  imports: [
    TypeOrmModule.forFeature([WaitingThread, Thread]),
    ...[HistoryModule, BranchesModule, ReplayModule, ChatSessionsModule, MediaModule],
  ],
  controllers: [GatewayController],
  providers: [
    ...[RequestStore, NewMessagesService, ThreadFinder, WaitingThreadsRepository],
    ...[BodyReader, RequestMender, SentLogs, Upstreams, Recorder, GatewayService],
  ],
})
export class GatewayModule {
  constructor(shapes: RefusalShapes) {
    shapes.register(GATEWAY_PREFIX, gatewayRefusal);
  }
}
