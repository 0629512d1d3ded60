import { Injectable } from '@nestjs/common';
import { InjectRepository } from '@nestjs/typeorm';
import { Repository } from 'typeorm';
import { Columns } from '../../database/columns.js';
import type { Db } from '../../database/database.js';
import { ChatObject } from './chat-object.entity.js';

export type Opening = Pick<
  ChatObject,
  'streamId' | 'threadRevision' | 'format' | 'model' | 'metadata' | 'leaseSeconds'
>;

/** Each of these is one statement, and takes its locks in the usual order. The functions are in `migrations`. */
@Injectable()
export class QuickRepository {
  private readonly columns: string;

  constructor(@InjectRepository(ChatObject) objects: Repository<ChatObject>) {
    this.columns = Columns.of(objects).asFields;
  }

  /** In a session named after the thread. Undefined if the thread has gone. */
  async open(db: Db, threadPk: number, opening: Opening): Promise<ChatObject | undefined> {
    const { streamId, threadRevision, format, model, metadata, leaseSeconds } = opening;
    const sql = `SELECT ${this.columns} FROM open_chat_object($1, $2, $3, $4, $5, $6, $7)`;
    return (
      await db.query<ChatObject[]>(sql, [threadPk, streamId, threadRevision, format, model, metadata, leaseSeconds])
    )[0];
  }

  /** `append` holds the arguments of `append_messages`. It does nothing unless the chat object is still as it was opened. */
  async complete(db: Db, { pk, threadRevision }: ChatObject, append: unknown[]): Promise<boolean> {
    const sql = 'SELECT complete_chat_object($1, $2, $3, $4, $5, $6, $7) AS done';
    return (await db.query<[{ done: boolean }]>(sql, [pk, threadRevision, ...append]))[0].done;
  }
}
