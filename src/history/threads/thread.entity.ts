import { Entity, ForeignKey, Index } from 'typeorm';
import { Team } from '../../auth/team.entity.js';
import {
  BigColumn,
  BY_MIGRATION,
  CASCADE,
  FlagColumn,
  FloatColumn,
  IdentityColumn,
  IntColumn,
  DEFAULT_NOW,
  NULLABLE,
  TextColumn,
  TimeColumn,
} from '../../database/columns.js';

@Entity('threads')
@ForeignKey(() => Team, ['teamId'], ['id'], { name: 'threads_team', ...CASCADE })
@Index('threads_by_id', ['teamId', 'id'], { unique: true })
@Index('threads_by_activity', ['teamId', 'updatedAt', 'pk'])
@Index('threads_by_user', ['teamId', 'userId', 'updatedAt', 'pk'], { where: 'user_id IS NOT NULL' })
@Index('threads_unchecked', ['uncheckedSince'], { where: 'unchecked_since IS NOT NULL' })
@Index('threads_by_tag', BY_MIGRATION)
@Index('threads_by_expiry', BY_MIGRATION)
export class Thread {
  @IdentityColumn() pk!: number;
  @IntColumn() teamId!: number;
  @TextColumn() id!: string;
  @TextColumn(NULLABLE) userId!: string | null;
  /** JSON text, as it was sent. */
  @TextColumn() metadata!: string;
  /** A digest of each metadata entry, for filtering. */
  @TextColumn({ array: true, ...NULLABLE }) tags!: string[] | null;
  @FloatColumn(NULLABLE) retentionDays!: number | null;

  /** The title from the caller, and the one made from message `titleSeq`, which replaces it. */
  @TextColumn(NULLABLE) givenTitle!: string | null;
  @TextColumn(NULLABLE) madeTitle!: string | null;
  @IntColumn(NULLABLE) titleSeq!: number | null;
  @FlagColumn() autoTitle!: boolean;
  @TextColumn(NULLABLE) model!: string | null;
  @FlagColumn() modelLocked!: boolean;

  @IntColumn() lastSeq!: number;
  @IntColumn() messageCount!: number;
  @IntColumn() promptCount!: number;
  /** The estimate for all messages but system prompts. */
  @BigColumn() tokenTotal!: number;
  @BigColumn() inputTokens!: number;
  @BigColumn() outputTokens!: number;
  @FlagColumn() hasThinking!: boolean;
  /** The system prompt in force. */
  @IntColumn(NULLABLE) promptSeq!: number | null;
  @TextColumn(NULLABLE) promptHash!: string | null;
  /** `lastSeq` at the time that a message was last deleted from in front of others, or a reply came that missed an edit. */
  @IntColumn() deletedThrough!: number;
  /** `lastSeq` at the last drop of unpaired results. Replays never held those, but windows counted them. */
  @IntColumn() shiftedThrough!: number;

  /** Counts every change, so that a writer can tell whether its copy of this row is current. */
  @IntColumn() version!: number;
  /** Counts changes to the log other than appends, so that a reader can tell the same. */
  @IntColumn() revision!: number;
  /** Since when the thread may hold a tool result without a call. */
  @TimeColumn(NULLABLE) uncheckedSince!: Date | null;
  @TimeColumn(DEFAULT_NOW) createdAt!: Date;
  @TimeColumn(DEFAULT_NOW) updatedAt!: Date;
}

/** Rows that belong to a thread are reached through this, which only a lookup by team hands out. */
export type ThreadKey = Pick<Thread, 'pk' | 'teamId' | 'id'>;
