import { Entity, Index } from 'typeorm';
import { FloatColumn, IdentityColumn, DEFAULT_NOW, NULLABLE, TextColumn, TimeColumn } from '../database/columns.js';

@Entity('teams')
@Index('teams_by_name', ['name'], { unique: true })
export class Team {
  @IdentityColumn({ type: 'integer' }) id!: number;
  @TextColumn() name!: string;
  @FloatColumn(NULLABLE) retentionDays!: number | null;
  @TimeColumn(DEFAULT_NOW) createdAt!: Date;
}
