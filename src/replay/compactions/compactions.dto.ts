import { summaryOf, type Compaction } from '../../history/compactions/compaction.entity.js';
import { Example, Shows } from '../../http/describe.js';
import { Prose, Whole } from '../../http/fields.js';
import { ReplayView, TargetInput } from '../replay.dto.js';

@Example({ throughSeq: 1, summary: 'The user asked where their parcel is.' })
export class CompactionInput {
  @Whole('The last message that the summary replaces.', 1, undefined, { required: true }) throughSeq!: number;
  @Prose('Sent as user text at the start of replays.', { required: true, blank: false }) summary!: string;
  @Whole("The plan's `revision`. If the thread was edited since, the summary is refused with 409.", 0)
  madeOnRevision?: number;
}

@Example({ keepTokens: 0, format: 'anthropic' })
export class CompactionPlanInput extends TargetInput {
  @Whole('How many estimated tokens of the newest messages to keep as they are.', 0, undefined, { required: true })
  keepTokens!: number;
  @Whole('The most estimated tokens that `request` may hold. A longer thread is then summed up piece by piece.', 1)
  maxTokens?: number;
}

export class CompactionView {
  @Shows('integer', 'The last message that the summary replaces.') throughSeq!: number;
  @Shows('string', 'The summary.') summary!: string;
  @Shows('time', 'When it was made.') createdAt!: Date;
}

export class CompactionPlanView extends ReplayView {
  @Shows('integer', 'A safe cut. `request` holds the history up to it, for your summariser.') throughSeq!: number;
}

export const compactionView = (compaction: Compaction): CompactionView => ({
  throughSeq: compaction.throughSeq,
  summary: summaryOf(compaction),
  createdAt: compaction.createdAt,
});
