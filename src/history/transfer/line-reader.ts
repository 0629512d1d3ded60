import { randomUUID } from 'node:crypto';
import { open, rm, type FileHandle } from 'node:fs/promises';
import os from 'node:os';
import path from 'node:path';
import type { Settings } from '../../config/settings.js';
import { decode, parseObject } from '../../http/json-body.js';
import { tooLarge } from '../../http/problem.js';
import type { JsonObject } from '../../json/json.js';

export interface Line {
  text: string;
  value: JsonObject;
}

const NEWLINE = 0x0a;
/** An exported line is a message that fitted a request, and its fields. */
const ENVELOPE_BYTES = 1024 * 1024;

/**
 * The JSON lines of an upload. The upload goes to an unnamed temporary file first, so that a slow sender
 * never keeps a transaction open.
 */
export class LineReader {
  /** The line last read, counting blank ones. */
  number = 0;
  private readonly lines: AsyncGenerator<Buffer>;

  private constructor(
    private readonly file: FileHandle,
    private readonly maxLineBytes: number,
  ) {
    this.lines = this.split();
  }

  static async receive(chunks: AsyncIterable<Buffer>, settings: Settings): Promise<LineReader> {
    const name = path.join(os.tmpdir(), `threadkeep-${randomUUID()}`);
    const file = await open(name, 'wx+', 0o600);
    try {
      await rm(name);
      let bytes = 0;
      for await (const chunk of chunks) {
        if ((bytes += chunk.length) > settings.MAX_IMPORT_BYTES) throw importTooLarge(settings);
        await file.appendFile(chunk);
      }
    } catch (error) {
      await file.close();
      throw error;
    }
    return new LineReader(file, Math.max(settings.MAX_BODY_BYTES, settings.MAX_STREAM_BYTES) + ENVELOPE_BYTES);
  }

  /** The next line that is not blank. */
  async next(): Promise<Line | undefined> {
    for (let line = await this.lines.next(); !line.done; line = await this.lines.next()) {
      const text = decode(line.value, 'It').trim();
      if (text) return { text, value: parseObject(text, 'It') };
    }
    return undefined;
  }

  async close(): Promise<void> {
    await this.lines.return(undefined);
    await this.file.close();
  }

  /** `readline` would hold a line of any length, and turn bad UTF-8 into other characters. */
  private async *split(): AsyncGenerator<Buffer> {
    let held: Buffer[] = [];
    let heldBytes = 0;
    for await (const chunk of this.file.createReadStream({ start: 0, autoClose: false }) as AsyncIterable<Buffer>) {
      let start = 0;
      for (let end = chunk.indexOf(NEWLINE); end >= 0; start = end + 1, end = chunk.indexOf(NEWLINE, start)) {
        this.number++;
        yield Buffer.concat([...held, chunk.subarray(start, end)]);
        [held, heldBytes] = [[], 0];
      }
      held.push(chunk.subarray(start));
      if ((heldBytes += chunk.length - start) <= this.maxLineBytes) continue;
      this.number++;
      throw tooLarge(`It is longer than ${this.maxLineBytes} bytes.`);
    }
    if (!heldBytes) return;
    this.number++;
    yield Buffer.concat(held);
  }
}

export const importTooLarge = (settings: Settings) =>
  tooLarge(`The file is larger than ${settings.MAX_IMPORT_BYTES} bytes (MAX_IMPORT_BYTES).`);
