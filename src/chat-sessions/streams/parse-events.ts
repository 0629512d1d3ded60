import { createParser, type EventSourceMessage } from 'eventsource-parser';
import { FORMATS } from '../../formats/registry.js';
import { isKeepAlive } from '../../formats/streaming.js';
import type { WireFormat } from '../../formats/wire-format.js';
import { parseObject } from '../../http/json-body.js';
import { invalid } from '../../http/problem.js';
import { parseExact, stringify } from '../../json/exact.js';
import { asObject } from '../../json/json.js';
import { oneLine } from '../../json/scan.js';

/** Refuses an event of another format, which would add up to an empty reply. */
export function checkEvent(format: WireFormat, text: string, subject: string): string {
  const event = parseObject(text, subject);
  const owner = format.recognisesEvent(event)
    ? format
    : Object.values(FORMATS).find((other) => other.recognisesEvent(event));
  if (owner && owner !== format)
    throw invalid(`${subject} looks like ${owner.name}, but the chat object's format is ${format.name}.`);
  return text;
}

/** The events of a provider's raw `text/event-stream` body, as JSON text: one list for each chunk that arrives. */
export async function* parseEvents(format: WireFormat, chunks: AsyncIterable<Buffer>): AsyncGenerator<string[]> {
  const decoder = new TextDecoder();
  const messages: EventSourceMessage[] = [];
  const seen = { bytes: false, lines: false };
  const parser = createParser({
    onComment: () => (seen.lines = true),
    onEvent(message) {
      seen.lines = true;
      messages.push(message);
    },
  });
  let count = 0;
  const take = () =>
    messages
      .splice(0)
      .filter((message) => !isFiller(message))
      .map((message) => eventOf(format, message, `Event ${++count} of the body`));

  for await (const chunk of chunks) {
    seen.bytes ||= chunk.length > 0;
    parser.feed(decoder.decode(chunk, { stream: true }));
    yield take();
  }
  // A body may lack the blank line after its last event. If that event is cut off, the stream stopped short.
  parser.feed('\n\n');
  if (seen.bytes && !seen.lines)
    throw invalid('The body holds no server-sent events. Send SDK events as application/json.');
  if (messages.every(({ data }) => data.trimEnd().endsWith('}') && isJson(data))) yield take();
}

/** A blank, an end mark, a ping in words, or a comment that a gateway has wrapped as data. */
function isFiller({ event, data }: EventSourceMessage): boolean {
  const text = data.trim();
  return (
    !text || text === '[DONE]' || text.startsWith(':') || isKeepAlive(text) || (isKeepAlive(event) && !isJson(text))
  );
}

function isJson(text: string): boolean {
  try {
    return !!parseObject(text, 'It');
  } catch {
    return false;
  }
}

function eventOf(format: WireFormat, { event: name, data }: EventSourceMessage, subject: string): string {
  if (name === 'error' && !isJson(data)) return JSON.stringify({ type: 'error', error: data });
  const text = checkEvent(format, oneLine(data).trim(), subject);
  if (!name || (name !== 'error' && !format.nameEvent)) return text;
  if (isKeepAlive(name)) return JSON.stringify({ type: name });
  const event = asObject(parseExact(text));
  // Some hosts say only in the `event:` line that this is an error.
  if (name === 'error')
    return event.error || event.type === 'error' ? text : stringify({ type: 'error', error: event });
  return stringify(format.nameEvent?.(name, event));
}
