import { Entity, ForeignKey, Index } from 'typeorm';
import { Team } from '../../auth/team.entity.js';
import { CASCADE, IdentityColumn, IntColumn, NULLABLE, TextColumn } from '../../database/columns.js';

/** What one reply cost. It names no thread or user, so it outlives them, and appends never wait on a shared total. */
@Entity('usage_records')
@ForeignKey(() => Team, ['teamId'], ['id'], { name: 'usage_records_team', ...CASCADE })
@Index('usage_records_by_day', ['teamId', 'day'])
export class UsageRecord {
  @IdentityColumn() pk!: number;
  @IntColumn() teamId!: number;
  @TextColumn({ type: 'date' }) day!: string;
  @IntColumn() inputTokens!: number;
  @IntColumn() outputTokens!: number;
  @IntColumn({ default: 0 }) cacheReadTokens!: number;
  @IntColumn({ default: 0 }) cacheWriteTokens!: number;
  @IntColumn({ default: 0 }) reasoningTokens!: number;
  @TextColumn(NULLABLE) model!: string | null;
}
