import { Injectable } from '@nestjs/common';
import type { Db } from '../../database/database.js';
import type { FormatName, Readings } from '../../formats/message.js';
import { readStored } from '../../formats/read.js';
import type { MessageRow } from '../../history/messages/message.entity.js';
import { holdsFiles } from '../../media/cutting/spans.js';
import { MediaIntake } from '../../media/media.intake.js';
import { meaningOf, type Meaning } from './meaning.js';

/** Reads meanings in which a file stands as its reference, whether it is stored apart or still inline. */
@Injectable()
export class MeaningReader {
  constructor(private readonly intake: MediaIntake) {}

  async ofRow(
    db: Db,
    teamId: number,
    { format, body, isPrompt, media }: Pick<MessageRow, 'format' | 'body' | 'isPrompt' | 'media'>,
  ): Promise<Meaning> {
    const readings = readStored(format, body, isPrompt);
    if (media || isPrompt) return meaningOf(readings);
    return (await this.ofInline(db, teamId, format, body, readings)).meaning;
  }

  /** `cutBody` is the text that a row would hold, if that is another. */
  async ofInline(
    db: Db,
    teamId: number,
    format: FormatName,
    body: string,
    readings: Readings,
  ): Promise<{ meaning: Meaning; cutBody?: string }> {
    const parts = readings.flatMap((reading) => reading.parts);
    if (!holdsFiles(parts)) return { meaning: meaningOf(readings) };
    const cut = await this.intake.cut(db, teamId, body, parts);
    return { meaning: meaningOf(readStored(format, cut.body, false)), cutBody: cut.body };
  }
}
