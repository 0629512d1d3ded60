import { Injectable } from '@nestjs/common';
import { isDeepStrictEqual } from 'node:util';
import type { Db } from '../../database/database.js';
import { FORMATS } from '../../formats/registry.js';
import { asObject, type Json } from '../../json/json.js';
import { Editor } from '../edits/editor.js';
import type { MessageRow } from '../messages/message.entity.js';
import { MessagesRepository } from '../messages/messages.repository.js';
import { forTeam } from '../search/words.js';
import { mergedMetadata } from '../threads/metadata.js';
import type { Thread } from '../threads/thread.entity.js';
import { COUNTS, MAX_INT } from '../usage/token-counts.js';
import { UsageRepository } from '../usage/usage.repository.js';
import type { Draft } from './drafts.js';

type Text = Pick<MessageRow, 'format' | 'body'>;

/** Undefined unless `later` is `earlier` again, in a format whose replies grow. */
export function growthOf(earlier: Text, later: Text): 'none' | 'grown' | undefined {
  const format = FORMATS[earlier.format];
  if (!format.hasGrown || later.format !== earlier.format) return undefined;
  const [before, after] = [asObject(JSON.parse(earlier.body) as Json), asObject(JSON.parse(later.body) as Json)];
  if (!format.hasGrown(before, after)) return undefined;
  return isDeepStrictEqual(before, after) ? 'none' : 'grown';
}

/** An append's first message, if it could be the thread's last one again. */
export function growable(drafts: readonly Draft[]): Draft | undefined {
  const first = drafts.find(({ row }) => !row.isPrompt);
  return first?.row.role === 'assistant' && FORMATS[first.row.format].hasGrown ? first : undefined;
}

/** Lets a last reply that comes again, and has only grown, replace its earlier self. */
@Injectable()
export class Growth {
  constructor(
    private readonly messages: MessagesRepository,
    private readonly usage: UsageRepository,
    private readonly editor: Editor,
  ) {}

  /** `rest` are the drafts that are still to be appended. The thread must be locked. */
  async absorb(
    tx: Db,
    thread: Thread,
    drafts: readonly Draft[],
  ): Promise<{ thread: Thread; rest: readonly Draft[]; replacedSeq?: number }> {
    const draft = growable(drafts);
    const newest = { order: 'desc', isPrompt: false, limit: 1 } as const;
    const [last] = draft ? (await this.messages.page(tx, thread, newest)).rows : [];
    const growth = draft && last && growthOf(last, draft.row);
    if (!growth) return { thread, rest: drafts };
    const absorbed = { rest: drafts.filter((other) => other !== draft), replacedSeq: last.seq };
    if (growth === 'none') return { thread, ...absorbed };
    const row = { ...draft.row, model: draft.row.model ?? last.model, words: forTeam(thread.teamId, draft.row.words) };
    await this.usage.record(tx, thread.teamId, row);
    return { thread: await this.editor.grow(tx, thread, last, combined(last, row)), ...absorbed };
  }
}

/** What was noted on the earlier message stays, and the steps' usage adds up. */
function combined(earlier: MessageRow, later: Draft['row']): Draft['row'] {
  const summed = COUNTS.filter((count) => earlier[count] !== null);
  return {
    ...later,
    ...Object.fromEntries(
      summed.map((count) => [count, Math.min((earlier[count] ?? 0) + (later[count] ?? 0), MAX_INT)]),
    ),
    opensTurn: earlier.opensTurn,
    agent: later.agent ?? earlier.agent,
    metadata: later.metadata ? mergedMetadata(earlier.metadata, later.metadata) : earlier.metadata,
    rawUsage: later.rawUsage ?? earlier.rawUsage,
  };
}
