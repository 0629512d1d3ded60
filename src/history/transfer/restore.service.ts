import { Injectable } from '@nestjs/common';
import { Database, type Db } from '../../database/database.js';
import { readInput } from '../../http/input.js';
import { invalid } from '../../http/problem.js';
import { DraftFiles } from '../append/draft-files.js';
import { draftOf, type Draft } from '../append/drafts.js';
import { BranchesRepository } from '../branches/branches.repository.js';
import { CompactionsRepository } from '../compactions/compactions.repository.js';
import { Edits } from '../edits/edits.js';
import { Recount } from '../edits/recount.js';
import { detailsOf, type NewMessage } from '../messages/message.entity.js';
import { MessagesRepository } from '../messages/messages.repository.js';
import { forTeam } from '../search/words.js';
import { metadataText } from '../threads/metadata.js';
import { newThread } from '../threads/new-thread.js';
import type { Thread } from '../threads/thread.entity.js';
import { NOW } from '../threads/threads.repository.js';
import { ThreadsService } from '../threads/threads.service.js';
import { ToolsService } from '../tools/tools.service.js';
import { usageColumns } from '../usage/token-counts.js';
import type { Line, LineReader } from './line-reader.js';
import { BranchLine, CompactionLine, EndLine, EXPORT_VERSION, MessageLine, ThreadLine } from './transfer.dto.js';

const BATCH_CHARS = 512 * 1024;
const ROW_CHARS = 300;

/** Stores one exported thread, whole or not at all. */
@Injectable()
export class RestoreService {
  constructor(
    private readonly database: Database,
    private readonly threads: ThreadsService,
    private readonly messages: MessagesRepository,
    private readonly branches: BranchesRepository,
    private readonly compactions: CompactionsRepository,
    private readonly tools: ToolsService,
    private readonly recount: Recount,
    private readonly files: DraftFiles,
  ) {}

  /** False if the team has a thread with its id. Either way, it reads the thread's lines to their end. */
  async restore(teamId: number, { value, text }: Line, lines: LineReader): Promise<boolean> {
    if (typeof value.version === 'number' && value.version > EXPORT_VERSION) {
      throw invalid(
        `It has format version ${value.version}, and this Threadkeep reads up to version ${EXPORT_VERSION}.`,
      );
    }
    const head = readInput(ThreadLine, value, text);
    const fresh = {
      ...newThread(teamId, head.id, head),
      lastSeq: head.lastSeq,
      modelFromReply: !!head.modelFromReply,
      ...Edits.imported(head).upTo(head.lastSeq).marks,
      createdAt: new Date(head.createdAt),
      updatedAt: new Date(head.updatedAt),
    };
    const tools = this.tools.read({ format: head.toolsFormat, tools: head.tools });
    const store = async (tx: Db) => {
      const thread = await this.threads.create(tx, fresh);
      if (!thread) return false;
      await this.tools.begin(tx, thread, tools);
      await this.fill(tx, thread, contentOf(lines));
      return true;
    };
    if (await this.database.transaction(store, { once: true })) return true;
    for (const skipped = contentOf(lines); !(await skipped.next()).done;);
    return false;
  }

  private async fill(tx: Db, thread: Thread, content: AsyncGenerator<Line>): Promise<void> {
    let batch: Required<NewMessage>[] = [];
    let chars = 0;
    let seq = 0;
    let isEdited = false;
    const branchIds = new Set<string>();
    for await (const { value, text } of content) {
      if (typeof value.branchId === 'string' && !branchIds.has(value.branchId))
        throw invalid('branchId names no branch of an earlier line.');
      if (value.type !== 'message') {
        if (value.type === 'branch')
          branchIds.add(await this.addBranch(tx, thread, readInput(BranchLine, value, text)));
        else await this.addCompaction(tx, thread, readInput(CompactionLine, value, text));
        isEdited = true;
        continue;
      }
      const line = readInput(MessageLine, value, text);
      if (line.seq <= seq || line.seq > thread.lastSeq)
        throw invalid(`seq must be above ${seq}, and at most ${thread.lastSeq}.`);
      seq = line.seq;
      const inline = draftOf(line.format, line.message.text, 'message', line.isSystemPrompt);
      const draft = await this.files.cutOne(tx, thread.teamId, inline);
      await this.files.keep(tx, thread.teamId, [draft]);
      batch.push(messageOf(thread, line, draft));
      if ((chars += text.length + ROW_CHARS) < BATCH_CHARS) continue;
      await this.messages.insert(tx, batch);
      [batch, chars] = [[], 0];
    }
    if (batch.length) await this.messages.insert(tx, batch);
    const unsound = branchIds.size ? await this.branches.findUnsound(tx, thread) : undefined;
    if (unsound) throw invalid(`The branch ${unsound} needs messages of its own, and an afterSeq in front of them.`);
    // Readers look for compactions and branches only in a thread that was edited.
    const edits = Edits.of(thread);
    const { marks } = isEdited && !edits.rewrittenSince(0) ? edits.after('compaction', thread.lastSeq) : edits;
    await this.recount.run(tx, thread, { uncheckedSince: NOW, ...marks });
  }

  private async addBranch(tx: Db, thread: Thread, { id, afterSeq, createdAt }: BranchLine): Promise<string> {
    if (await this.branches.insert(tx, thread, { id, afterSeq, createdAt: new Date(createdAt) })) return id;
    throw invalid('The thread has a branch with this id already.');
  }

  private async addCompaction(tx: Db, thread: Thread, line: CompactionLine): Promise<void> {
    const { branchId, throughSeq, atSeq, summary, createdAt } = line;
    if (Math.max(throughSeq, atSeq) > thread.lastSeq) throw invalid("The compaction lies past the thread's lastSeq.");
    await this.compactions.insert(tx, thread, { branchId, throughSeq, atSeq, summary, createdAt: new Date(createdAt) });
  }
}

/** A thread's branch, message and compaction lines. Its end line shows that none is missing. */
async function* contentOf(lines: LineReader): AsyncGenerator<Line> {
  for (let count = 0; ; count++) {
    const line = await lines.next();
    if (!line) throw invalid('The file ends inside a thread.');
    if (line.value.type === 'end') {
      const stated = readInput(EndLine, line.value, line.text).lines;
      if (stated !== count) throw invalid(`The thread should have ${stated} lines, but has ${count}.`);
      return;
    }
    if (line.value.type !== 'branch' && line.value.type !== 'message' && line.value.type !== 'compaction')
      throw invalid('type must be branch, message, compaction or end here.');
    yield line;
  }
}

function messageOf({ pk, teamId }: Thread, line: MessageLine, { row }: Draft): Required<NewMessage> {
  return {
    ...row,
    ...detailsOf(line),
    threadPk: pk,
    seq: line.seq,
    interrupted: line.status === 'interrupted',
    ...(line.usage && usageColumns(line.usage)),
    metadata: metadataText(line.metadata) ?? null,
    words: forTeam(teamId, row.words),
    createdAt: new Date(line.createdAt),
  };
}
