import { Injectable } from '@nestjs/common';
import { Database, type Db } from '../../database/database.js';
import { FORMATS } from '../../formats/registry.js';
import { AppendService, type Alignment, type Append, type Appended } from '../../history/append/append.service.js';
import type { Draft } from '../../history/append/drafts.js';
import { growthOf } from '../../history/append/growth.js';
import { Switcher, type Switched } from '../../history/branches/switcher.js';
import { Editor } from '../../history/edits/editor.js';
import type { AppendInput } from '../../history/messages/messages.dto.js';
import { MessagesRepository } from '../../history/messages/messages.repository.js';
import type { ThreadHead } from '../../history/threads/recent-threads.js';
import type { Thread } from '../../history/threads/thread.entity.js';
import { ToolsService } from '../../history/tools/tools.service.js';
import { invalid } from '../../http/problem.js';
import { pathTo, type MessageTree } from './message-tree.js';
import { endOfEarlierTurns, newDrafts } from './new-drafts.js';
import { planFor, type Plan } from './plan.js';
import { SentHistoryReader, type SentHistory } from './sent-history.js';
import { TreeReader } from './tree.reader.js';

/** How a history stands to a thread. */
export interface Fit {
  /** It holds the last reply of the current line. */
  carriesOn: boolean;
  /** It begins inside the line. */
  trimmed: boolean;
  /** Storing it would set messages aside, or bring a branch back. */
  switches: boolean;
  /** It brings another system prompt than the one in force. */
  changesPrompt: boolean;
}

/** Stores a whole history as an append of what is new in it, after a switch if it leaves the current line. */
@Injectable()
export class WholeHistoryService {
  constructor(
    private readonly database: Database,
    private readonly sent: SentHistoryReader,
    private readonly trees: TreeReader,
    private readonly messages: MessagesRepository,
    private readonly appends: AppendService,
    private readonly tools: ToolsService,
    private readonly switcher: Switcher,
    private readonly editor: Editor,
  ) {}

  async put(
    teamId: number,
    append: Pick<Append, 'threadId' | 'create' | 'userId' | 'idempotency'>,
    input: AppendInput,
  ): Promise<Appended> {
    const history = await this.sent.read(teamId, append.threadId, input);
    const { expectedLastSeq, madeOnRevision } = input;
    const tools = this.tools.read(input);
    const align = async (db: Db, thread: ThreadHead): Promise<Alignment> => {
      const { tree, plan } = await this.plan(db, thread, history);
      const onlyAppends = plan.tip === tree.end && !plan.replacedNotes.length;
      const drafts = await newDrafts(input, history, plan);
      return onlyAppends ? { drafts } : { drafts, edit: (tx, locked) => this.edit(tx, locked, history, plan) };
    };
    // A reply that comes with the next turn was made with the last turn's tools.
    const isStale = ({ lastSeq, toolsHash }: ThreadHead, drafts: readonly Draft[]) =>
      !!tools && tools.hash !== toolsHash && lastSeq > 0 && endOfEarlierTurns(drafts) > 0;
    const appended = await this.appends.append(teamId, {
      expectedLastSeq,
      madeOnRevision,
      tools,
      ...append,
      drafts: [],
      align,
      isStale,
    });
    await this.trees.add(this.database.pool, appended.thread, appended.messages);
    return appended;
  }

  /** It changes nothing. To act on the answer, give `put` this thread's `lastSeq` as `expectedLastSeq`. */
  async fit(thread: ThreadHead, input: AppendInput): Promise<Fit> {
    const history = await this.sent.read(thread.teamId, thread.id, input);
    const { tree, plan } = await this.plan(this.database.pool, thread, history);
    const lastReply = tree.line.findLast(({ meaning }) => meaning.isReply && meaning.said);
    const carriesOn = !!lastReply && pathTo(plan.tip).includes(lastReply);
    return { carriesOn, trimmed: plan.trimmed, switches: plan.tip !== tree.end, changesPrompt: plan.storesPrompt };
  }

  private async plan(db: Db, thread: ThreadHead, history: SentHistory): Promise<{ tree: MessageTree; plan: Plan }> {
    const tree = await this.trees.read(db, thread);
    return { tree, plan: planFor(tree, history, await this.findGrown(db, thread, tree, history)) };
  }

  /** Where the history holds a grown version of the line's last message. */
  private async findGrown(db: Db, thread: ThreadHead, { lastMessage }: MessageTree, { format, messages }: SentHistory) {
    const mayGrow = lastMessage?.meaning.isReply && !!FORMATS[format].hasGrown;
    const last = mayGrow && (await this.messages.find(db, thread, lastMessage.seq));
    if (!last) return undefined;
    for (const [index, { body, cutBody, meaning }] of [...messages.entries()].reverse()) {
      const growth = meaning.isReply && growthOf(last, { format, body: cutBody ?? body });
      if (growth) return growth === 'grown' ? index : undefined;
    }
    return undefined;
  }

  private async edit(tx: Db, locked: Thread, history: SentHistory, { tip, replacedNotes }: Plan): Promise<Switched> {
    const { thread, branchId } = await this.switcher.endLineAt(tx, locked, tip);
    if (branchId && !history.messages.length)
      throw invalid(
        'messages holds only system messages, and the thread has others. To set them all aside, rewind with keep.',
      );
    if (!replacedNotes.length) return { thread, branchId };
    for (const { seq } of replacedNotes) await this.messages.rewrite(tx, thread, seq, { isPrompt: true });
    return { thread: await this.editor.rewritten(tx, thread, 'notes-replaced'), branchId };
  }
}
