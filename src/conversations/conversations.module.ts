import { Module } from '@nestjs/common';
import { HistoryModule } from '../history/history.module.js';
import { RefusalShapes } from '../http/refusal-shapes.js';
import { ConversationsController } from './conversations.controller.js';
import { ConversationsService } from './conversations.service.js';
import { conversationsRefusal, OPENAI_PREFIX } from './refusals.js';

@Module({ imports: [HistoryModule], controllers: [ConversationsController], providers: [ConversationsService] })
export class ConversationsModule {
  constructor(shapes: RefusalShapes) {
    shapes.register(OPENAI_PREFIX, conversationsRefusal);
  }
}
