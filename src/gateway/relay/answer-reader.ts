import type { IncomingHttpHeaders } from 'node:http';
import type { Transform } from 'node:stream';
import { constants, createBrotliDecompress, createUnzip } from 'node:zlib';
import { checkEvent, EventParser } from '../../chat-sessions/streams/parse-events.js';
import type { WireFormat } from '../../formats/wire-format.js';
import { decode, parseObject } from '../../http/json-body.js';
import { invalid, tooLarge } from '../../http/problem.js';
import { RawJson } from '../../json/exact.js';
import { elements, oneLine } from '../../json/scan.js';
import { AwsEventParser } from './aws-events.js';

const unzip = () => createUnzip({ finishFlush: constants.Z_SYNC_FLUSH });
const DECOMPRESSORS = new Map<string, () => Transform>([
  ['gzip', unzip],
  ['deflate', unzip],
  ['br', createBrotliDecompress],
]);

/** An `Accept-Encoding` without the codings that could not be read here. */
export function readableCodings(accepted: string): string {
  const codings = accepted.split(',');
  const readable = codings.filter((coding) => /^\s*(gzip|deflate|br|identity)\s*(;|$)/i.test(coding));
  return readable.join().trim() || 'identity';
}

/** Reads a copy of a provider's answer as it passes: events as JSON text, or one response at the end. */
export class AnswerReader {
  private readonly parser?: EventParser | AwsEventParser;
  private readonly coding?: string;
  private decompressor?: Transform;
  private readonly plain: Buffer[] = [];
  private size = 0;

  constructor(
    private readonly format: WireFormat,
    headers: IncomingHttpHeaders,
    private readonly maxBytes: number,
  ) {
    const type = String(headers['content-type']).toLowerCase();
    if (type.startsWith('text/event-stream')) this.parser = new EventParser(format);
    if (type.startsWith('application/vnd.amazon.eventstream')) this.parser = new AwsEventParser();
    this.coding = headers['content-encoding']?.toString().toLowerCase().replace('identity', '');
  }

  /** The stream's last event has come, at which an SDK stops reading. */
  get closed(): boolean {
    return !!this.parser?.closed;
  }

  async feed(chunk: Buffer): Promise<string[]> {
    if (this.coding) await this.decompress(this.coding, chunk);
    else this.keep(chunk);
    if (this.size > this.maxBytes) throw tooLarge(`It is larger than ${this.maxBytes} bytes (MAX_STREAM_BYTES).`);
    return this.parser?.feed(Buffer.concat(this.plain.splice(0))) ?? [];
  }

  end(): { events: string[]; response?: RawJson } {
    if (this.parser) return { events: this.parser.end() };
    const text = oneLine(decode(Buffer.concat(this.plain), 'It')).trim();
    // Gemini streams a JSON list unless it is asked for server-sent events.
    const isList = text.startsWith('[');
    parseObject(isList ? `{"events":${text}}` : text, 'It');
    if (!isList) return { events: [], response: new RawJson(text) };
    return { events: elements(text).map((event) => checkEvent(this.format, event, 'An event')) };
  }

  private keep(bytes: Buffer): void {
    this.size += bytes.length;
    if (this.size <= this.maxBytes) this.plain.push(bytes);
  }

  /** zlib calls back once all that the chunk holds has come out. */
  private decompress(coding: string, chunk: Buffer): Promise<void> {
    const stream = (this.decompressor ??= DECOMPRESSORS.get(coding)?.().on('data', (bytes: Buffer) =>
      this.keep(bytes),
    ));
    if (!stream) throw invalid(`Its content coding is ${coding}.`);
    return new Promise((resolve, reject) => {
      stream
        .removeAllListeners('error')
        .on('error', reject)
        .write(chunk, () => resolve());
    });
  }
}
