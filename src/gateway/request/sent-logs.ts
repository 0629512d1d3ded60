import { Injectable } from '@nestjs/common';
import type { LRUCache } from 'lru-cache';
import { randomUUID } from 'node:crypto';
import { isInline } from '../../history/append/draft-files.js';
import { draftsOf } from '../../history/append/drafts.js';
import type { Log } from '../../history/log/log.js';
import { postedLog } from '../../history/log/posted-log.js';
import { ReplayCaches } from '../../history/log/replay-caches.js';
import type { HistoryInput } from '../../history/messages/messages.dto.js';
import { RawJson } from '../../json/exact.js';
import { copyOf } from './body.reader.js';
import type { ProviderRequest } from './provider-request.js';

interface Sent {
  /** All that the messages were read with. */
  setting: string;
  bodies: readonly string[];
  /** Its key stays the same for as long as the history only grows. */
  log: Log;
}

/** A parsed message takes several times the size of its text. */
const sizeOf = ({ setting, bodies }: Sent) => bodies.reduce((sum, body) => sum + body.length * 3, setting.length * 2);

/** An app sends its whole history again at each turn. While it only grows, only its new end is read and mended. */
@Injectable()
export class SentLogs {
  private readonly cache?: LRUCache<number, Sent>;

  constructor(caches: ReplayCaches) {
    this.cache = caches.create(sizeOf);
  }

  /** Undefined for a history that holds files, which are too large to keep. */
  async read(threadPk: number, { history, messages: bodies }: ProviderRequest): Promise<Log | undefined> {
    const { format, model, system } = history;
    const setting = JSON.stringify([format, model, system?.text]);
    const cached = this.cache?.get(threadPk);
    const hasGrown = cached?.setting === setting && cached.bodies.every((body, index) => body === bodies[index]);
    const known = hasGrown ? cached : await opening(setting, history);
    const fresh = bodies.slice(known.bodies.length);
    const added = fresh.length ? await draftsOf({ format, model, messages: new RawJson(`[${fresh.join()}]`) }) : [];
    if (added.some(isInline)) return undefined;

    const log = postedLog(added, known.log);
    this.cache?.set(threadPk, { setting, bodies, log });
    return log;
  }
}

async function opening(setting: string, { format, system }: HistoryInput): Promise<Sent> {
  const prompt = system ? await draftsOf({ format, system: new RawJson(copyOf(system.text)) }) : [];
  return { setting, bodies: [], log: { ...postedLog(prompt), key: randomUUID() } };
}
