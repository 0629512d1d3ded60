import { Injectable } from '@nestjs/common';
import { promptOf } from '../../branches/whole/sent-history.js';
import { Database, type Db } from '../../database/database.js';
import { AppendService, type Alignment, type Append, type Appended } from '../../history/append/append.service.js';
import { DraftFiles } from '../../history/append/draft-files.js';
import { draftsOf, type Draft } from '../../history/append/drafts.js';
import { Switcher } from '../../history/branches/switcher.js';
import type { MessageRow } from '../../history/messages/message.entity.js';
import type { HistoryInput } from '../../history/messages/messages.dto.js';
import { MessagesRepository } from '../../history/messages/messages.repository.js';
import type { ThreadHead } from '../../history/threads/recent-threads.js';
import { ToolsService } from '../../history/tools/tools.service.js';
import { parseExact, RawJson } from '../../json/exact.js';
import { asObject, asString } from '../../json/json.js';
import type { ProviderRequest } from '../request/provider-request.js';

/** Stores a body that holds only what is new. The same messages are a retry if no whole reply has followed them. */
@Injectable()
export class NewMessagesService {
  constructor(
    private readonly database: Database,
    private readonly appends: AppendService,
    private readonly files: DraftFiles,
    private readonly tools: ToolsService,
    private readonly messages: MessagesRepository,
    private readonly switcher: Switcher,
  ) {}

  async add(
    teamId: number,
    target: Pick<Append, 'threadId' | 'create' | 'userId'>,
    request: ProviderRequest,
    history: HistoryInput,
  ): Promise<Appended> {
    const drafts = await this.files.cut(this.database.pool, teamId, await draftsIn(request, history));
    const align = (db: Db, thread: ThreadHead) => this.align(db, thread, drafts);
    return this.appends.append(teamId, { ...target, tools: this.tools.read(history), drafts: [], align });
  }

  /** A retry sets aside what its earlier attempts got of a reply, which the model would otherwise take for its own start. */
  private async align(db: Db, thread: ThreadHead, drafts: Draft[]): Promise<Alignment> {
    const sent = drafts.filter(({ row }) => !row.isPrompt);
    if (!sent.length) return { drafts };
    const found: MessageRow[] = [];
    let brokenOff = false;
    for await (const row of this.messages.scan(db, thread, {
      order: 'desc',
      limit: sent.length + 1,
      isPrompt: false,
    })) {
      if (row.interrupted && !found.length) brokenOff = true;
      else if (row.body !== sent.at(-1 - found.length)?.row.body || found.push(row) === sent.length) break;
    }
    const [last] = found;
    if (!last || found.length < sent.length) return { drafts };
    const prompts = drafts.filter(({ row }) => row.isPrompt);
    return { drafts: prompts, edit: brokenOff ? (tx, locked) => this.switcher.endLineAt(tx, locked, last) : undefined };
  }
}

const isSystemMessage = (body: string) => /^(system|developer)$/.test(asString(asObject(parseExact(body)).role) ?? '');

/** Leading system messages are the prompt, since an app sends them with every call. */
async function draftsIn({ format, messages }: ProviderRequest, history: HistoryInput): Promise<Draft[]> {
  const bodies = [...messages];
  const firstTurn = bodies.findIndex((body) => !isSystemMessage(body));
  const leading = bodies.splice(0, firstTurn < 0 ? bodies.length : firstTurn);
  const prompt = promptOf(format, history.system?.text, leading);
  if (!prompt && !bodies.length) return [];
  return draftsOf({
    ...history,
    system: prompt && new RawJson(prompt.body),
    messages: new RawJson(`[${bodies.join()}]`),
  });
}
