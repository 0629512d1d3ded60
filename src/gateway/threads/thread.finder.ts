import { Injectable } from '@nestjs/common';
import { hash } from 'node:crypto';
import { meaningOf } from '../../branches/whole/meaning.js';
import { WholeHistoryService } from '../../branches/whole/whole-history.service.js';
import { Database } from '../../database/database.js';
import { isMedia, type FormatName } from '../../formats/message.js';
import { readStored } from '../../formats/read.js';
import { at } from '../../history/append/drafts.js';
import type { HistoryInput } from '../../history/messages/messages.dto.js';
import { MessagesRepository } from '../../history/messages/messages.repository.js';
import type { ThreadHead } from '../../history/threads/recent-threads.js';
import type { ProviderRequest } from '../request/provider-request.js';
import { WaitingThreadsRepository } from './waiting-threads.repository.js';

/** The stored reply is looked for among this many of a history's last, since an app may add some of its own. */
const REPLIES_TRIED = 4;
const MAX_CANDIDATES = 20;

/** What a model's message says, or undefined for another's. Files are left out, since they are stored in another form. */
function saidByModel(format: FormatName, body: string): string | undefined {
  const readings = readStored(format, body, false).map((one) => ({
    ...one,
    parts: one.parts.filter((part) => !isMedia(part)),
  }));
  const { isReply, said } = meaningOf(readings);
  return isReply ? said : undefined;
}

const digestOf = (teamId: number, userId: string | null, said: string) =>
  hash('sha256', JSON.stringify([teamId, userId, said]), 'base64url');

/** Finds the thread that a history carries on from. Where that is in doubt, it finds none. */
@Injectable()
export class ThreadFinder {
  constructor(
    private readonly database: Database,
    private readonly waiting: WaitingThreadsRepository,
    private readonly histories: WholeHistoryService,
    private readonly messages: MessagesRepository,
  ) {}

  /** No other call finds the thread until it is handed back. */
  async take(teamId: number, userId: string | null, request: ProviderRequest, history: HistoryInput) {
    const digests = lastReplies(request).map((said) => digestOf(teamId, userId, said));
    if (!digests.length) return undefined;
    const candidates = await this.waiting.list(this.database.pool, teamId, userId, digests, MAX_CANDIDATES);
    for (const thread of await this.fitting(candidates, history)) {
      if (await this.waiting.take(this.database.pool, thread)) return thread;
    }
    return undefined;
  }

  /** Lets the next call find the thread by its last reply. */
  async handBack(thread: ThreadHead): Promise<void> {
    const pieces: string[] = [];
    for await (const row of this.messages.scan(this.database.pool, thread, {
      order: 'desc',
      limit: 8,
      isPrompt: false,
    })) {
      const said = saidByModel(row.format, row.body);
      if (said !== undefined) pieces.unshift(said);
      else if (pieces.some(Boolean)) break;
    }
    const said = pieces.join('');
    if (said) await this.waiting.put(this.database.pool, thread, digestOf(thread.teamId, thread.userId, said));
  }

  /** A history that would set something aside may be that of another person, whose chat began alike. */
  private async fitting(candidates: ThreadHead[], history: HistoryInput): Promise<ThreadHead[]> {
    const fits = [];
    for (const thread of candidates) {
      const fit = await this.histories.fit(thread, history);
      if (fit.carriesOn && !fit.switches) fits.push({ ...fit, thread });
    }
    const whole = fits.filter(({ trimmed }) => !trimmed);
    // Threads that hold the very same messages can differ only in their system prompts.
    if (whole.length)
      return whole.filter((fit) => whole.length === 1 || !fit.changesPrompt).map(({ thread }) => thread);
    return fits.length === 1 && candidates.length < MAX_CANDIDATES ? fits.map(({ thread }) => thread) : [];
  }
}

/** Newest first. A reply may be several messages. */
function lastReplies({ format, messages }: ProviderRequest): string[] {
  const replies = [''];
  for (const [index, body] of [...messages.entries()].reverse()) {
    const said = at(`messages[${index}]`, () => saidByModel(format, body));
    if (said !== undefined) replies[replies.length - 1] = said + replies.at(-1);
    else if (replies.at(-1) && replies.push('') > REPLIES_TRIED) break;
  }
  return replies.filter(Boolean);
}
