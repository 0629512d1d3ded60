import { Injectable } from '@nestjs/common';
import { ChatObjectsRepository } from '../chat-sessions/chat-objects/chat-objects.repository.js';
import { EventsRepository } from '../chat-sessions/streams/events.repository.js';
import { Database, type Db } from '../database/database.js';
import { readStored } from '../formats/read.js';
import { at, outlineOf } from '../history/append/drafts.js';
import { IdempotencyRepository } from '../history/append/idempotency.repository.js';
import { Editor } from '../history/edits/editor.js';
import { MessagesRepository } from '../history/messages/messages.repository.js';
import { forTeam } from '../history/search/words.js';
import { tagsOf } from '../history/threads/metadata.js';
import { ThreadHooks } from '../history/threads/thread-hooks.js';
import type { Thread } from '../history/threads/thread.entity.js';
import { NOW } from '../history/threads/threads.repository.js';
import { ThreadsService } from '../history/threads/threads.service.js';
import { readToolSet } from '../history/tools/tool-set.js';
import { ToolsService } from '../history/tools/tools.service.js';
import { LIMITS } from '../http/limits.js';
import { invalid } from '../http/problem.js';
import { COPIES, CopiesRepository } from './copies.repository.js';
import { redactEvents } from './redact-events.js';
import type { RedactionView } from './redaction.dto.js';
import { Redactor } from './redactor.js';

const PAGE_ROWS = 200;

@Injectable()
export class RedactionService {
  constructor(
    private readonly database: Database,
    private readonly threads: ThreadsService,
    private readonly hooks: ThreadHooks,
    private readonly editor: Editor,
    private readonly messages: MessagesRepository,
    private readonly tools: ToolsService,
    private readonly idempotency: IdempotencyRepository,
    private readonly chatObjects: ChatObjectsRepository,
    private readonly events: EventsRepository,
    private readonly copies: CopiesRepository,
  ) {}

  /** All or nothing. A text that is found nowhere is no edit. */
  redact(teamId: number, threadId: string, text: string): Promise<RedactionView> {
    if (!text.trim()) throw invalid('text must not be blank.');
    const redactor = new Redactor(text);
    return this.database.transaction(async (tx) => {
      const thread = await this.threads.lock(tx, teamId, threadId);
      await this.hooks.checkErasable(tx, [thread]);
      const seqs = await this.redactMessages(tx, thread, redactor);
      await this.idempotency.forgetTitles(tx, thread, seqs);

      const givenTitle = thread.givenTitle && redactor.text(thread.givenTitle).slice(0, LIMITS.titleLength);
      const metadata = redactor.data(thread.metadata);
      let others = Number(givenTitle !== thread.givenTitle) + Number(metadata !== thread.metadata);
      others += await this.redactTools(tx, thread, redactor);
      others += await this.redactStreams(tx, thread, redactor);
      for (const copy of COPIES) others += await this.copies.rewrite(tx, thread, copy, (was) => redactor[copy.as](was));

      const changes = { givenTitle, metadata, tags: tagsOf(teamId, metadata), updatedAt: NOW };
      if (seqs.length || others) await this.editor.rewritten(tx, thread, 'redaction', changes);
      return { messages: seqs.length, others };
    });
  }

  /** Returns the messages that it changed. */
  private async redactMessages(tx: Db, thread: Thread, redactor: Redactor): Promise<number[]> {
    const seqs: number[] = [];
    for await (const row of this.messages.scan(tx, thread, { everyLine: true, limit: PAGE_ROWS })) {
      const [body, metadata] = [redactor.message(row.body), row.metadata && redactor.data(row.metadata)];
      if (body === row.body && metadata === row.metadata) continue;
      const readings = at(`Redacted, message ${row.seq}`, () => readStored(row.format, body, row.isPrompt, row.media));
      const { words, ...outline } = outlineOf(readings);
      await this.messages.rewrite(tx, thread, row.seq, {
        body,
        metadata,
        ...outline,
        words: forTeam(thread.teamId, words),
      });
      seqs.push(row.seq);
    }
    return seqs;
  }

  private async redactTools(tx: Db, thread: Thread, redactor: Redactor): Promise<number> {
    const tools = await this.tools.of(tx, thread);
    const body = tools && redactor.message(tools.body);
    if (!body || body === tools.body) return 0;
    await this.tools.set(
      tx,
      thread,
      at('Redacted, tools', () => readToolSet(tools.format, body)),
    );
    return 1;
  }

  private async redactStreams(tx: Db, thread: Thread, redactor: Redactor): Promise<number> {
    let changed = 0;
    for (const stream of await this.copies.streamsOf(tx, thread)) {
      const object = await this.chatObjects.lock(tx, stream);
      const before = object ? await this.events.range(tx, object) : [];
      const after = redactEvents(before, redactor);
      if (after.every((event, index) => event === before[index])) continue;
      await this.copies.replaceEvents(tx, stream, after);
      changed++;
    }
    return changed;
  }
}
