import { Injectable } from '@nestjs/common';
import type { LRUCache } from 'lru-cache';
import { randomUUID } from 'node:crypto';
import { isInline } from '../../history/append/draft-files.js';
import { draftsOf, type Draft } from '../../history/append/drafts.js';
import type { Log } from '../../history/log/log.js';
import { postedLog } from '../../history/log/posted-log.js';
import { ReplayCaches } from '../../history/log/replay-caches.js';
import { RawJson } from '../../json/exact.js';
import { copyOf } from './body.reader.js';
import type { ProviderRequest } from './provider-request.js';

interface Sent {
  /** Stays the same for as long as the history only grows. */
  key: string;
  /** All that the drafts were read with. */
  setting: string;
  prompt: Draft[];
  drafts: Draft[];
}

/** A parsed message takes several times the size of its text. */
const sizeOf = ({ setting, drafts }: Sent) =>
  drafts.reduce((sum, { row }) => sum + row.body.length * 3, setting.length * 2);

/** An app sends its whole history again at each turn. Only what it did not send last time is read, and mended. */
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
    const last = cached?.setting === setting ? cached : undefined;
    const differs = last?.drafts.findIndex(({ row }, index) => row.body !== bodies[index]) ?? 0;
    const known = last?.drafts.slice(0, differs < 0 ? undefined : differs) ?? [];
    const fresh = new RawJson(`[${bodies.slice(known.length).join()}]`);
    const added = known.length < bodies.length ? await draftsOf({ format, model, messages: fresh }) : [];
    if (added.some(isInline)) return undefined;

    const key = last && differs < 0 ? last.key : randomUUID();
    const prompt = last?.prompt ?? (system ? await draftsOf({ format, system: new RawJson(copyOf(system.text)) }) : []);
    const drafts = known.concat(added);
    this.cache?.set(threadPk, { key, setting, prompt, drafts });
    return { ...postedLog(prompt.concat(drafts)), key };
  }
}
