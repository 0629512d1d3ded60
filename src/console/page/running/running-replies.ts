import type { ChatObject, Page } from '../answers.js';
import type { Api } from '../api.js';
import { fill, h } from '../lib/dom.js';
import { ReplyCard } from './reply-card.js';

const REPLIES_AT_ONCE = 20;
const LIVE_MS = 500;

export const listRunning = (api: Api, signal: AbortSignal, threadId?: string): Promise<Page<ChatObject>> =>
  api.get('/v1/chat-objects', { status: 'running', threadId, limit: REPLIES_AT_ONCE }, signal);

/** The running replies of a thread, or of the whole team. It polls, as a browser allows few open streams at once. */
export class RunningReplies {
  readonly element = h('div.replies');
  private cards = new Map<string, ReplyCard>();

  constructor(
    private readonly api: Api,
    private readonly signal: AbortSignal,
    private readonly threadId?: string,
  ) {}

  /** Returns how soon to refresh again, if that should be soon. */
  async refresh(): Promise<number | undefined> {
    const { api, signal, threadId } = this;
    const { data, nextCursor } = await listRunning(api, signal, threadId);
    const before = this.cards;
    this.cards = new Map();
    // Oldest first, so that a new card moves no Cancel button from under the pointer.
    const updates = data.reverse().map((reply) => {
      const card = before.get(reply.streamId) ?? new ReplyCard(api, reply, { linksToThread: !threadId });
      this.cards.set(reply.streamId, card);
      return card.update(reply, signal);
    });
    await Promise.all(updates);
    const more = nextCursor && h('p.quiet', {}, `Only the newest ${REPLIES_AT_ONCE} are shown.`);
    fill(this.element, ...[...this.cards.values()].map(({ element }) => element), more);
    return data.length ? LIVE_MS : undefined;
  }
}
