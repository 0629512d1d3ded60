// The stretch of a thread that is on screen.
import type { Compaction, Message, Page } from '../answers.js';
import { threadPath, type Api } from '../api.js';

const MESSAGES_AT_ONCE = 100;

/** The messages after `afterSeq`; or those in front of `beforeSeq`; or with neither, the newest. */
export interface Bounds {
  afterSeq?: number;
  beforeSeq?: number;
}

export interface Stretch {
  messages: Message[];
  /** Newest first. */
  compactions: Compaction[];
  hasEarlier: boolean;
  hasLater: boolean;
}

export async function fetchStretch(api: Api, id: string, bounds: Bounds, signal: AbortSignal): Promise<Stretch> {
  const forwards = bounds.afterSeq !== undefined;
  const query = { ...bounds, order: forwards ? 'asc' : 'desc', limit: MESSAGES_AT_ONCE };
  const [page, compactions] = await Promise.all([
    api.get<Page<Message>>(`${threadPath(id)}/transcript`, query, signal),
    api.get<Page<Compaction>>(`${threadPath(id)}/compactions`, { limit: 200 }, signal),
  ]);
  const more = page.nextCursor !== null;
  // A stretch that runs into an end of the thread is read again from that end, so that it is full.
  if (!more && bounds.afterSeq) return fetchStretch(api, id, {}, signal);
  if (!more && bounds.beforeSeq) return fetchStretch(api, id, { afterSeq: 0 }, signal);
  return {
    messages: forwards ? page.data : page.data.reverse(),
    compactions: compactions.data,
    hasEarlier: forwards ? !!bounds.afterSeq : more,
    hasLater: forwards ? more : !!bounds.beforeSeq,
  };
}
