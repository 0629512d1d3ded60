import { Module, type DynamicModule } from '@nestjs/common';
import { APP_FILTER } from '@nestjs/core';
import type { DataSource } from 'typeorm';
import { AuthModule } from './auth/auth.module.js';
import { BranchesModule } from './branches/branches.module.js';
import { ChatSessionsModule } from './chat-sessions/chat-sessions.module.js';
import { Settings } from './config/settings.js';
import { ConsoleModule } from './console/console.module.js';
import { ConversationsModule } from './conversations/conversations.module.js';
import { OpenAiErrorFilter } from './conversations/openai-error.filter.js';
import { DatabaseModule } from './database/database.module.js';
import { HealthController } from './health/health.controller.js';
import { HistoryModule } from './history/history.module.js';
import { HttpModule } from './http/http.module.js';
import { ObservabilityModule } from './observability/observability.module.js';
import { ReplayModule } from './replay/replay.module.js';

@Module({
  imports: [
    ObservabilityModule,
    HttpModule,
    ReplayModule,
    HistoryModule,
    BranchesModule,
    ChatSessionsModule,
    ConversationsModule,
    ConsoleModule,
    AuthModule,
  ],
  controllers: [HealthController],
  providers: [{ provide: APP_FILTER, useClass: OpenAiErrorFilter }],
})
export class AppModule {
  static on(settings: Settings, dataSource: DataSource): DynamicModule {
    return {
      module: AppModule,
      global: true,
      imports: [DatabaseModule.on(dataSource)],
      providers: [{ provide: Settings, useValue: settings }],
      exports: [Settings],
    };
  }
}
