import { EventSourceParserStream, type EventSourceMessage } from 'eventsource-parser/stream';
import { sleep } from './portable.js';
import type { Schemas } from './routes.js';
import type { Transport } from './transport.js';

export interface FollowOptions {
  /** The `id` of the last event that you have. */
  after?: number;
  signal?: AbortSignal;
}

type End = Pick<Schemas['ChatObjectView'], 'status' | 'replySeq' | 'error'>;

export type Followed<Event> = { type: 'event'; id: number; event: Event } | ({ type: 'end' } & End);

const RECONNECT_MS = 250;

export async function* follow<Event>(
  transport: Transport,
  streamId: string,
  { after = 0, signal }: FollowOptions,
): AsyncGenerator<Followed<Event>, void> {
  for (;;) {
    const body = await transport.send<ReadableStream<Uint8Array>>('get', '/v1/chat-objects/{streamId}/events', {
      params: { path: { streamId }, query: { after } },
      parseAs: 'stream',
      signal,
    });
    for await (const { event, id, data } of messagesOf(body, signal)) {
      signal?.throwIfAborted();
      if (event === 'end') {
        yield { type: 'end', ...(JSON.parse(data) as End) };
        return;
      }
      after = Number(id);
      yield { type: 'event', id: after, event: JSON.parse(data) as Event };
    }
    await sleep(RECONNECT_MS, signal);
  }
}

/** A connection that breaks is like one that closes: the messages end, and half of one is dropped. */
async function* messagesOf(
  body: ReadableStream<Uint8Array>,
  signal?: AbortSignal,
): AsyncGenerator<EventSourceMessage, void> {
  const text = body.pipeThrough(new TextDecoderStream(), { signal });
  // Safari cannot loop over a stream.
  const reader = text.pipeThrough(new EventSourceParserStream()).getReader();
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value;
  } catch {
    signal?.throwIfAborted();
  } finally {
    await reader.cancel().catch(() => {});
  }
}
