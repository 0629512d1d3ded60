import { Module, type DynamicModule } from '@nestjs/common';
import type { DataSource } from 'typeorm';
import { AccessLogModule } from './access-log/access-log.module.js';
import { AuthModule } from './auth/auth.module.js';
import { BranchesModule } from './branches/branches.module.js';
import { ChatSessionsModule } from './chat-sessions/chat-sessions.module.js';
import { Settings } from './config/settings.js';
import { ConsoleModule } from './console/console.module.js';
import { ConversationsModule } from './conversations/conversations.module.js';
import { DatabaseModule } from './database/database.module.js';
import { GatewayModule } from './gateway/gateway.module.js';
import { HealthController } from './health/health.controller.js';
import { HistoryModule } from './history/history.module.js';
import { HoldsModule } from './holds/holds.module.js';
import { HttpModule } from './http/http.module.js';
import { ObservabilityModule } from './observability/observability.module.js';
import { RedactionModule } from './redaction/redaction.module.js';
import { ReplayModule } from './replay/replay.module.js';
import { UiMessagesModule } from './ui-messages/ui-messages.module.js';
import { TokensModule } from './tokens/tokens.module.js';

@Module({
  imports: [
    ObservabilityModule,
    HttpModule,
    ReplayModule,
    HistoryModule,
    BranchesModule,
    ChatSessionsModule,
    ConversationsModule,
    GatewayModule,
    UiMessagesModule,
    ConsoleModule,
    AuthModule,
    TokensModule,
    AccessLogModule,
    HoldsModule,
    RedactionModule,
  ],
  controllers: [HealthController],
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
