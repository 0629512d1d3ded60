import { Module } from '@nestjs/common';
import { HistoryModule } from '../history/history.module.js';
import { BranchesController } from './branches.controller.js';
import { BranchesService } from './branches.service.js';

@Module({
  imports: [HistoryModule],
  controllers: [BranchesController],
  providers: [BranchesService],
})
export class BranchesModule {}
