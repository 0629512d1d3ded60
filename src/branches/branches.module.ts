import { Module } from '@nestjs/common';
import { HistoryModule } from '../history/history.module.js';
import { MediaModule } from '../media/media.module.js';
import { BranchesController } from './branches.controller.js';
import { BranchesService } from './branches.service.js';
import { MeaningReader } from './whole/meaning.reader.js';
import { SentHistoryReader } from './whole/sent-history.js';
import { TreeReader } from './whole/tree.reader.js';
import { WholeHistoryController } from './whole/whole-history.controller.js';
import { WholeHistoryService } from './whole/whole-history.service.js';

@Module({
  imports: [HistoryModule, MediaModule],
  controllers: [BranchesController, WholeHistoryController],
  providers: [BranchesService, WholeHistoryService, SentHistoryReader, TreeReader, MeaningReader],
  exports: [WholeHistoryService, MeaningReader],
})
export class BranchesModule {}
