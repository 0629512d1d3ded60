import { Entity, ForeignKey, Index } from 'typeorm';
import { BigColumn, CASCADE, PRIMARY, TextColumn } from '../../database/columns.js';
import { Thread } from '../../history/threads/thread.entity.js';

/** A thread that the gateway made for a call without a thread header, while no such call is under way on it. */
@Entity('gateway_threads')
@ForeignKey(() => Thread, ['threadPk'], ['pk'], { name: 'gateway_threads_thread', ...CASCADE })
@Index('gateway_threads_by_reply', ['replyDigest', 'threadPk'])
export class WaitingThread {
  @BigColumn(PRIMARY) threadPk!: number;
  /** Of its team, its user and what its last reply says. */
  @TextColumn() replyDigest!: string;
}
