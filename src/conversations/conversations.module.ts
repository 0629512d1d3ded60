import { Module } from '@nestjs/common';
import { HistoryModule } from '../history/history.module.js';
import { ConversationsController } from './conversations.controller.js';
import { ConversationsService } from './conversations.service.js';

@Module({ imports: [HistoryModule], controllers: [ConversationsController], providers: [ConversationsService] })
export class ConversationsModule {}
