import { Module } from '@nestjs/common';
import { BranchesModule } from '../branches/branches.module.js';
import { HistoryModule } from '../history/history.module.js';
import { MaintenanceModule } from '../maintenance/maintenance.module.js';
import { MediaModule } from '../media/media.module.js';
import { CompactionsController } from './compactions/compactions.controller.js';
import { CompactionsService } from './compactions/compactions.service.js';
import { DropUnpairedToolResultsJob } from './jobs/drop-unpaired-tool-results.job.js';
import { ClearingPolicy } from './policies/clearing.policy.js';
import { CompactionPolicy } from './policies/compaction.policy.js';
import { MediaPolicy } from './policies/media.policy.js';
import { ToolsPolicy } from './policies/tools.policy.js';
import { WindowPolicy } from './policies/window.policy.js';
import { PrefixCache } from './prefixes/prefix.cache.js';
import { ReplayController } from './replay.controller.js';
import { ReplayPipeline } from './replay.pipeline.js';
import { ReplayService } from './replay.service.js';
import { UnpairedController } from './unpaired/unpaired.controller.js';
import { UnpairedService } from './unpaired/unpaired.service.js';

@Module({
  imports: [BranchesModule, HistoryModule, MaintenanceModule, MediaModule],
  controllers: [ReplayController, CompactionsController, UnpairedController],
  providers: [
    ...[ToolsPolicy, ClearingPolicy, WindowPolicy, MediaPolicy, CompactionPolicy],
    ...[PrefixCache, ReplayPipeline, ReplayService, CompactionsService, UnpairedService, DropUnpairedToolResultsJob],
  ],
  exports: [ReplayService],
})
export class ReplayModule {}
