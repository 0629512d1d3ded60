import { Entity, ForeignKey, Index } from 'typeorm';
import {
  BigColumn,
  BY_MIGRATION,
  CASCADE,
  FlagColumn,
  IntColumn,
  DEFAULT_NOW,
  NULLABLE,
  PRIMARY,
  TextColumn,
  TimeColumn,
} from '../../database/columns.js';
import type { FormatName, Role } from '../../formats/message.js';
import { Thread } from '../threads/thread.entity.js';

/** One message as it was sent, with an outline made when it was written. */
@Entity('messages')
@ForeignKey(() => Thread, ['threadPk'], ['pk'], { name: 'messages_thread', ...CASCADE })
@Index('messages_by_word', BY_MIGRATION)
export class StoredMessage {
  @BigColumn(PRIMARY) threadPk!: number;
  @TimeColumn(DEFAULT_NOW) createdAt!: Date;
  @IntColumn(PRIMARY) seq!: number;
  @IntColumn() tokens!: number;
  /** It came as `system`, and not in `messages`. */
  @FlagColumn() isPrompt!: boolean;
  /** It is the first message of a provider's response. */
  @FlagColumn() opensTurn!: boolean;
  @FlagColumn() hasThinking!: boolean;
  @FlagColumn() interrupted!: boolean;
  @IntColumn(NULLABLE) inputTokens!: number | null;
  @IntColumn(NULLABLE) outputTokens!: number | null;
  @TextColumn() role!: Role;
  @TextColumn() format!: FormatName;
  @TextColumn(NULLABLE) model!: string | null;
  @TextColumn(NULLABLE) agent!: string | null;
  @TextColumn(NULLABLE) stopReason!: string | null;
  /** These three are JSON text. `jsonb` would reorder keys, and refuse NUL and lone surrogates. */
  @TextColumn(NULLABLE) rawUsage!: string | null;
  @TextColumn(NULLABLE) metadata!: string | null;
  @TextColumn() body!: string;
  /** What search indexes. */
  @TextColumn(NULLABLE) words!: string | null;
}

export type MessageRow = Omit<StoredMessage, 'threadPk' | 'words'>;
export type NewMessage = Omit<StoredMessage, 'threadPk' | 'createdAt'> & { createdAt?: Date };
