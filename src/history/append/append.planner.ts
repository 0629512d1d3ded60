import { Injectable } from '@nestjs/common';
import { isResult } from '../../formats/message.js';
import type { NewMessage } from '../messages/message.entity.js';
import type { AppendView, OutcomeView } from '../messages/messages.dto.js';
import { ModelLockPolicy } from '../policies/model-lock.policy.js';
import { TitlePolicy } from '../policies/title.policy.js';
import { forTeam } from '../search/words.js';
import type { ThreadHead } from '../threads/recent-threads.js';
import { promptHashOf, type Draft } from './drafts.js';
import type { Idempotency } from './idempotency.js';

/** All that an append writes. It holds only if the thread's version is still the one before `thread`'s. */
export interface AppendPlan {
  thread: ThreadHead;
  messages: NewMessage[];
  answer: AppendView;
  hasResults: boolean;
  idempotency?: Idempotency;
}

/** Works out what an append does to a thread. It does no I/O. */
@Injectable()
export class AppendPlanner {
  constructor(
    private readonly titles: TitlePolicy,
    private readonly modelLock: ModelLockPolicy,
  ) {}

  plan(before: ThreadHead, drafts: readonly Draft[], idempotency?: Idempotency): AppendPlan {
    const thread = { ...before, version: before.version + 1 };
    const messages: NewMessage[] = [];
    const results: OutcomeView[] = [];
    for (const draft of drafts) {
      const { row, reading } = draft;
      const promptHash = row.isPrompt ? promptHashOf(row.body) : undefined;
      if (promptHash === thread.promptHash) continue;
      const seq = ++thread.lastSeq;
      const model = reading.role === 'assistant' ? (row.model ?? thread.model) : null;
      messages.push({ ...row, seq, model, words: forTeam(thread.teamId, row.words) });
      results.push(this.applyPolicies(thread, draft, seq, model));
      thread.messageCount++;
      thread.hasThinking ||= row.hasThinking;
      thread.inputTokens += row.inputTokens ?? 0;
      thread.outputTokens += row.outputTokens ?? 0;
      if (promptHash) Object.assign(thread, { promptHash, promptSeq: seq, promptCount: thread.promptCount + 1 });
      else thread.tokenTotal += row.tokens;
    }
    const hasResults = drafts.some(({ reading }) => reading.parts.some(isResult));
    return { thread, messages, answer: { lastSeq: thread.lastSeq, results }, hasResults, idempotency };
  }

  private applyPolicies(thread: ThreadHead, { row, reading }: Draft, seq: number, model: string | null): OutcomeView {
    const newTitle = this.titles.awaitsTitle(thread) ? this.titles.titleFrom(reading) : undefined;
    if (newTitle) {
      Object.assign(thread, { madeTitle: newTitle, titleSeq: seq });
      return { seq, type: 'title_set', newTitle };
    }
    const lock = this.modelLock.lockBy(thread, row.role, model);
    Object.assign(thread, lock);
    return { seq, type: lock ? 'assistant_locked_model' : 'message_added' };
  }
}
