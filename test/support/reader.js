import { createParser } from 'eventsource-parser';
import { eventually } from './api.js';

/** Follows a chat object of openai-chat events. `closed` resolves when the service ends the answer. */
export async function follow(api, streamId, after = 0) {
  const headers = { authorization: `Bearer ${api.key}`, 'last-event-id': after };
  const response = await fetch(`${api.url}/v1/chat-objects/${streamId}/events`, { headers });
  if (!response.ok) throw new Error(`Following ${streamId} gave ${response.status}`);
  const reader = {
    text: '',
    lastId: after,
    end: undefined,
    keepAlives: 0,
    hears: (text) => eventually(`the reader hears "${text}"`, () => reader.text === text),
  };
  const parser = createParser({
    onComment: () => reader.keepAlives++,
    onEvent({ event, id, data }) {
      if (event === 'end') return void (reader.end = JSON.parse(data));
      reader.text += JSON.parse(data).choices[0].delta.content ?? '';
      reader.lastId = Number(id);
    },
  });
  reader.closed = response.body
    .pipeThrough(new TextDecoderStream())
    .pipeTo(new WritableStream({ write: (text) => parser.feed(text) }));
  // A test that kills the service need not wait for this.
  reader.closed.catch(() => {});
  return reader;
}
