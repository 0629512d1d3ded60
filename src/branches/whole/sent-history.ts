import { Injectable } from '@nestjs/common';
import type { LRUCache } from 'lru-cache';
import { setImmediate as yieldToOthers } from 'node:timers/promises';
import { Database } from '../../database/database.js';
import type { FormatName, Readings } from '../../formats/message.js';
import { readIncoming, readReply, readStored } from '../../formats/read.js';
import { DEFAULT_FORMAT, FORMATS } from '../../formats/registry.js';
import { at, CHARS_A_TURN } from '../../history/append/drafts.js';
import { ReplayCaches } from '../../history/log/replay-caches.js';
import type { AppendInput } from '../../history/messages/messages.dto.js';
import { LIMITS } from '../../http/limits.js';
import { invalid, tooLarge } from '../../http/problem.js';
import { parseExact, stringify } from '../../json/exact.js';
import { eachChild, endOfValue } from '../../json/scan.js';
import { meaningOf, type Meaning } from './meaning.js';
import { MeaningReader } from './meaning.reader.js';

export interface Sent {
  /** Its JSON text. */
  body: string;
  /** If it holds files: that text with references in their place. */
  cutBody?: string;
  meaning: Meaning;
  isSystem: boolean;
}

/** A whole history as a request has it. */
export interface SentHistory {
  format: FormatName;
  /** `system` and the leading system messages, as one. */
  prompt?: Pick<Sent, 'body' | 'meaning'>;
  /** The other `messages`, then those of the reply in `response`. */
  messages: readonly Sent[];
  /** Where those of the reply begin. */
  replyStart: number;
}

/** What a message takes in memory beyond its text. */
const MESSAGE_OVERHEAD = 150;

const sizeOf = (messages: readonly Sent[]) =>
  messages.reduce((sum, { body, meaning }) => sum + body.length + meaning.said.length + MESSAGE_OVERHEAD, 0);

/** Reads whole histories. An app spells a message alike at each turn, so only those that it did not send last time are parsed. */
@Injectable()
export class SentHistoryReader {
  private readonly cache?: LRUCache<string, readonly Sent[]>;

  constructor(
    private readonly database: Database,
    private readonly meanings: MeaningReader,
    caches: ReplayCaches,
  ) {
    this.cache = caches.create(sizeOf);
  }

  async read(teamId: number, threadId: string | undefined, input: AppendInput): Promise<SentHistory> {
    const { format = DEFAULT_FORMAT } = input;
    const key = `${teamId} ${format} ${threadId}`;
    const listed = split(input.messages?.text ?? '[]', this.cache?.get(key) ?? []);
    const replied = replyIn(format, input);
    if (!listed.length) throw invalid('messages is empty, but must hold the whole history.');
    if (listed.length + replied.length > LIMITS.messagesPerRequest)
      throw tooLarge(`One request may hold ${LIMITS.messagesPerRequest} messages at most.`);

    const messages = await this.readEach(teamId, format, listed, (index) => `messages[${index}]`);
    const reply = await this.readEach(teamId, format, replied, (index) => `response (message ${index} of its reply)`);
    if (threadId !== undefined) this.cache?.set(key, messages);
    const firstTurn = messages.findIndex(({ isSystem }) => !isSystem);
    const start = firstTurn < 0 ? messages.length : firstTurn;
    const leading = messages.slice(0, start).map(({ body }) => body);
    return {
      format,
      prompt: promptOf(format, input.system?.text, leading),
      messages: messages.slice(start).concat(reply),
      replyStart: messages.length - start,
    };
  }

  private async readEach(
    teamId: number,
    format: FormatName,
    entries: readonly (Sent | string)[],
    pathOf: (index: number) => string,
  ): Promise<Sent[]> {
    const messages: Sent[] = [];
    let unbroken = 0;
    for (const entry of entries) {
      if (typeof entry !== 'string') {
        messages.push(entry);
        continue;
      }
      // A slice would keep the whole of its request in memory.
      const body = Buffer.from(entry).toString();
      const readings = at(pathOf(messages.length), () => readIncoming(format, body));
      const { meaning, cutBody } = await this.meanings.ofInline(this.database.pool, teamId, format, body, readings);
      messages.push({ body, cutBody, meaning, isSystem: readings[0].role === 'system' });
      if ((unbroken += body.length) < CHARS_A_TURN) continue;
      unbroken = 0;
      await yieldToOthers();
    }
    return messages;
  }
}

/** Each element of a JSON list: as it was read last time if it stood in the same place, and else as its text. */
function split(list: string, earlier: readonly Sent[]): (Sent | string)[] {
  const entries: (Sent | string)[] = [];
  eachChild(list, 0, (start) => {
    const known = earlier[entries.length];
    const isSame = known && list.slice(start, start + known.body.length) === known.body;
    const end = isSame ? start + known.body.length : endOfValue(list, start);
    entries.push(isSame ? known : list.slice(start, end));
    return end;
  });
  return entries;
}

function replyIn(format: FormatName, { response }: AppendInput): string[] {
  if (!response) return [];
  const { messages } = at('response', () => readReply(format, parseExact(response.text)));
  if (!messages.length) throw invalid(`response holds no reply in the ${format} format.`);
  return messages.map(stringify);
}

/** A single one keeps its spelling. */
export function promptOf(format: FormatName, system: string | undefined, leading: string[]): SentHistory['prompt'] {
  const read = (body: string): Readings => at('system', () => readStored(format, body, true));
  const [first, ...others] = system === undefined ? leading : [system, ...leading];
  if (first === undefined) return undefined;
  const parts = () => [first, ...others].flatMap((body) => read(body)[0].parts);
  const body = others.length ? stringify(FORMATS[format].writeSystem(parts())) : first;
  return { body, meaning: meaningOf(read(body)) };
}
