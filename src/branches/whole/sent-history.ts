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
import { elements } from '../../json/scan.js';
import { meaningOf, type Meaning } from './meaning.js';
import { MeaningReader } from './meaning.reader.js';

export interface Sent {
  /** Its JSON text. */
  body: string;
  /** If it holds files: that text with references in their place. */
  cutBody?: string;
  meaning: Meaning;
}

/** A whole history as a request has it. */
export interface SentHistory {
  format: FormatName;
  /** `system` and the leading system messages, as one. */
  prompt?: Sent;
  /** The other `messages`, then those of the reply in `response`. */
  messages: readonly Sent[];
  /** Where those of the reply begin. */
  replyStart: number;
}

/** What a message takes in memory beyond its text. */
const MESSAGE_OVERHEAD = 150;

const sizeOf = ({ messages }: SentHistory) =>
  messages.reduce((sum, { body, meaning }) => sum + body.length + meaning.said.length + MESSAGE_OVERHEAD, 1);

/** Reads whole histories. An app spells a message alike at each turn, so only those that it did not send last time are parsed. */
@Injectable()
export class SentHistoryReader {
  private readonly cache?: LRUCache<string, SentHistory>;

  constructor(
    private readonly database: Database,
    private readonly meanings: MeaningReader,
    caches: ReplayCaches,
  ) {
    this.cache = caches.create(sizeOf);
  }

  async read(teamId: number, threadId: string | undefined, input: AppendInput): Promise<SentHistory> {
    const { format = DEFAULT_FORMAT } = input;
    const listed = input.messages ? elements(input.messages.text) : [];
    const replied = replyIn(format, input);
    if (listed.length + replied.length > LIMITS.messagesPerRequest)
      throw tooLarge(`One request may hold ${LIMITS.messagesPerRequest} messages at most.`);
    const readAt = (body: string, index: number) => {
      const path =
        index < listed.length ? `messages[${index}]` : `response (message ${index - listed.length} of its reply)`;
      return at(path, () => readIncoming(format, body));
    };
    if (!listed.length) throw invalid('messages is empty, but must hold the whole history.');
    const firstTurn = listed.findIndex((body, index) => readAt(body, index)[0].role !== 'system');
    const start = firstTurn < 0 ? listed.length : firstTurn;

    const key = `${teamId} ${format} ${threadId}`;
    const earlier = this.cache?.get(key)?.messages ?? [];
    const messages: Sent[] = [];
    let unbroken = 0;
    for (const [index, body] of listed.slice(start).concat(replied).entries()) {
      const known = earlier[index]?.body === body ? earlier[index] : undefined;
      const read =
        known ?? (await this.meanings.ofInline(this.database.pool, teamId, format, body, readAt(body, start + index)));
      messages.push({ ...read, body });
      if (known || (unbroken += body.length) < CHARS_A_TURN) continue;
      unbroken = 0;
      await yieldToOthers();
    }
    const history = { format, messages, replyStart: listed.length - start };
    if (threadId !== undefined) this.cache?.set(key, history);
    return { ...history, prompt: promptOf(format, input.system?.text, listed.slice(0, start)) };
  }
}

function replyIn(format: FormatName, { response }: AppendInput): string[] {
  if (!response) return [];
  const { messages } = at('response', () => readReply(format, parseExact(response.text)));
  if (!messages.length) throw invalid(`response holds no reply in the ${format} format.`);
  return messages.map(stringify);
}

/** A single one keeps its spelling. */
export function promptOf(format: FormatName, system: string | undefined, leading: string[]): Sent | undefined {
  const read = (body: string): Readings => at('system', () => readStored(format, body, true));
  const [first, ...others] = system === undefined ? leading : [system, ...leading];
  if (first === undefined) return undefined;
  const parts = () => [first, ...others].flatMap((body) => read(body)[0].parts);
  const body = others.length ? stringify(FORMATS[format].writeSystem(parts())) : first;
  return { body, meaning: meaningOf(read(body)) };
}
