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
import { EditMarks } from '../edits/edits.js';

@Entity('threads')
@ForeignKey(() => Team, ['teamId'], ['id'], { name: 'threads_team', ...CASCADE })
@ForeignKey(() => Thread, ['teamId', 'parentId'], ['teamId', 'id'], { name: 'threads_parent', ...CASCADE })
@Index('threads_by_id', ['teamId', 'id'], { unique: true })
@Index('threads_by_activity', ['teamId', 'updatedAt', 'pk'])
@Index('threads_by_user', ['teamId', 'userId', 'updatedAt', 'pk'], { where: 'user_id IS NOT NULL' })
@Index('threads_by_parent', ['teamId', 'parentId', 'updatedAt', 'pk'], { where: 'parent_id IS NOT NULL' })
@Index('threads_unchecked', ['uncheckedSince'], { where: 'unchecked_since IS NOT NULL' })
@Index('threads_by_tag', BY_MIGRATION)
@Index('threads_by_expiry', BY_MIGRATION)
export class Thread extends EditMarks {
  @IdentityColumn() pk!: number;
  @IntColumn() teamId!: number;
  @TextColumn() id!: string;
  @TextColumn(NULLABLE) userId!: string | null;
  /** Set for a sub-agent's thread, whose `userId` is always its parent's. */
  @TextColumn(NULLABLE) parentId!: string | null;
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
  /** The first reply set the model, and not the caller. */
  @FlagColumn({ default: false }) modelFromReply!: boolean;

  @IntColumn() lastSeq!: number;
  @IntColumn() messageCount!: number;
  @IntColumn() promptCount!: number;
  /** The estimate for all messages but system prompts. */
  @BigColumn() tokenTotal!: number;
  @BigColumn() inputTokens!: number;
  @BigColumn() outputTokens!: number;
  @BigColumn({ default: 0 }) cacheReadTokens!: number;
  @BigColumn({ default: 0 }) cacheWriteTokens!: number;
  @BigColumn({ default: 0 }) reasoningTokens!: number;
  @FlagColumn() hasThinking!: boolean;
  /** The first release made it, and its files may still be inside its messages. */
  @FlagColumn({ default: false }) hasInlineMedia!: boolean;
  /** The system prompt in force. */
  @IntColumn(NULLABLE) promptSeq!: number | null;
  @TextColumn(NULLABLE) promptHash!: string | null;
  /** Null without tool definitions. */
  @TextColumn(NULLABLE) toolsHash!: string | null;

  /** Counts every change, so that a writer can tell whether its copy of this row is current. */
  @IntColumn() version!: number;
  /** Since when the thread may hold a tool result without a call. */
  @TimeColumn(NULLABLE) uncheckedSince!: Date | null;
  @TimeColumn(DEFAULT_NOW) createdAt!: Date;
  @TimeColumn(DEFAULT_NOW) updatedAt!: Date;
}

/** Rows that belong to a thread are reached through this, which only a lookup by team hands out. */
export type ThreadKey = Pick<Thread, 'pk' | 'teamId' | 'id'>;
