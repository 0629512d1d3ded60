import { Injectable } from '@nestjs/common';
import type { LRUCache } from 'lru-cache';
import type { Db } from '../../database/database.js';
import type { FormatName } from '../../formats/message.js';
import { DEFAULT_FORMAT } from '../../formats/registry.js';
import { at } from '../append/drafts.js';
import { Editor } from '../edits/editor.js';
import { ReplayCaches } from '../log/replay-caches.js';
import type { HistoryInput } from '../messages/messages.dto.js';
import type { ThreadHead } from '../threads/recent-threads.js';
import type { ThreadKey } from '../threads/thread.entity.js';
import { digestOf, readToolSet, type ToolSet } from './tool-set.js';
import { ToolsRepository } from './tools.repository.js';

/** Agents send the same definitions with every turn, and in every thread, so a replica reads each set once. */
@Injectable()
export class ToolsService {
  private readonly sets?: LRUCache<string, ToolSet>;

  constructor(
    private readonly tools: ToolsRepository,
    private readonly editor: Editor,
    caches: ReplayCaches,
  ) {
    this.sets = caches.create(({ body }: ToolSet) => body.length);
  }

  /** A request's `tools`, if it has the field. */
  read({ format = DEFAULT_FORMAT, tools }: Pick<HistoryInput, 'format' | 'tools'>): ToolSet | undefined {
    return tools && at('tools', () => this.parse(format, tools.text));
  }

  async of(db: Db, thread: ThreadHead): Promise<ToolSet | undefined> {
    if (!thread.toolsHash) return undefined;
    const known = this.sets?.get(thread.toolsHash);
    if (known) return known;
    const stored = await this.tools.find(db, thread);
    return stored ? this.parse(stored.format, stored.body) : undefined;
  }

  /** For a fork or an import, whose messages were made with these definitions. */
  async begin(tx: Db, thread: ThreadKey, tools: ToolSet | undefined): Promise<void> {
    if (tools) await this.tools.put(tx, thread, tools);
  }

  /** Gives a locked thread these definitions. Once it has messages, that is an edit. */
  async set(tx: Db, thread: ThreadHead, tools: ToolSet | undefined): Promise<ThreadHead> {
    if (!tools || tools.hash === thread.toolsHash) return thread;
    await this.tools.put(tx, thread, tools);
    return thread.lastSeq ? this.editor.record(tx, thread, 'tools') : { ...thread, toolsHash: tools.hash };
  }

  private parse(format: FormatName, text: string): ToolSet {
    const digest = digestOf(format, text);
    const known = this.sets?.get(digest);
    if (known) return known;
    const set = readToolSet(format, text);
    this.sets?.set(digest, set);
    return set;
  }
}
