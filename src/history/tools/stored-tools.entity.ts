import { Entity, ForeignKey } from 'typeorm';
import { BigColumn, CASCADE, PRIMARY, TextColumn } from '../../database/columns.js';
import type { FormatName } from '../../formats/message.js';
import { Thread } from '../threads/thread.entity.js';

/** A thread's latest tool definitions. They are kept out of its row, which every request reads. */
@Entity('thread_tools')
@ForeignKey(() => Thread, ['threadPk'], ['pk'], { name: 'thread_tools_thread', ...CASCADE })
export class StoredTools {
  @BigColumn(PRIMARY) threadPk!: number;
  @TextColumn() format!: FormatName;
  /** JSON text. */
  @TextColumn() body!: string;
}
