import { Example, OR_NULL, Shows } from '../http/describe.js';
import { Flag } from '../http/fields.js';
import type { JobRun } from './job-run.entity.js';

@Example({ dryRun: true })
export class DryRunInput {
  @Flag('Count what would change, and change nothing.') dryRun?: boolean;
}

export class JobOutcomeView {
  @Shows('integer', 'How many things were changed, or would be.') affected!: number;
  @Shows('integer', 'How many items failed. They are tried again in the next run.') failed!: number;
}

export class JobRunView extends JobOutcomeView {
  @Shows('time', 'The scheduled time; null for a run by hand.', OR_NULL) tick!: Date | null;
  @Shows('boolean', 'Whether it only counted.') dryRun!: boolean;
  @Shows('time', 'When it began.') startedAt!: Date;
  @Shows('time', 'Null while it runs, or if its replica died.', OR_NULL) finishedAt!: Date | null;
}

export class JobView {
  @Shows('string', "The job's name.") name!: string;
  @Shows('string', 'A cron expression in UTC, or `off`.') schedule!: string;
  @Shows(JobRunView, 'Its latest run on any replica.', OR_NULL) lastRun!: JobRunView | null;
}

export const jobRunView = ({ tick, dryRun, affected, failed, createdAt, finishedAt }: JobRun): JobRunView => ({
  tick,
  dryRun,
  affected,
  failed,
  startedAt: createdAt,
  finishedAt,
});
