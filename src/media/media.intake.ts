import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import type { Db } from '../database/database.js';
import { writeReference, type Facts, type FactsById } from '../formats/media-file.js';
import type { Part } from '../formats/message.js';
import { References } from './cutting/references.js';
import { spansOf } from './cutting/spans.js';
import { bytesOf, unspell } from './cutting/spellings.js';
import { Decoder } from './decoding/decoder.js';
import type { FileContent, NewFile } from './files/file.entity.js';
import { FilesRepository } from './files/files.repository.js';

/** A message's JSON text with references in the place of its files. */
export interface Cut {
  body: string;
  media: FactsById;
  files: NewFile[];
}

const REMEMBERED_FACTS = 5000;

/** The way in: takes the files out of messages, and stores them. */
@Injectable()
export class MediaIntake {
  /** For histories that are posted whole at every turn, and whose files may be stored nowhere. */
  private readonly recentFacts = new LRUCache<string, Facts>({ max: REMEMBERED_FACTS });

  constructor(
    private readonly references: References,
    private readonly decoder: Decoder,
    private readonly files: FilesRepository,
  ) {}

  /** `parts` are what `body` was read as. It writes nothing, and gives the same text for the same team and body. */
  async cut(db: Db, teamId: number, body: string, parts: readonly Part[]): Promise<Cut> {
    const cut: Cut = { body: '', media: {}, files: [] };
    let at = 0;
    for (const { start, end, prefix, json } of spansOf(body, parts)) {
      const { spelling, ...content } = unspell(json);
      const reference = this.references.to(teamId, content, spelling);
      const facts = await this.factsOf(db, teamId, reference.id, content);
      cut.body += `${body.slice(at, start)}"${prefix}${writeReference(reference)}"`;
      cut.media[reference.id] = facts;
      cut.files.push({ id: reference.id, facts, ...content });
      at = end;
    }
    // A slice would keep the whole of the long text in memory.
    return { ...cut, body: Buffer.from(cut.body + body.slice(at)).toString() };
  }

  /** `tx` must go on to write the messages that hold these files. */
  async keep(tx: Db, teamId: number, files: readonly NewFile[]): Promise<void> {
    await this.files.keep(tx, teamId, files);
  }

  private async factsOf(db: Db, teamId: number, id: string, content: FileContent): Promise<Facts> {
    const facts =
      this.recentFacts.get(id) ??
      (await this.files.facts(db, teamId, id)) ??
      (await this.decoder.inspect(bytesOf(content)));
    this.recentFacts.set(id, facts);
    return facts;
  }
}
