// A provider on loopback that speaks all five formats. Its nth answer says "An".
import { EventStreamCodec } from '@smithy/eventstream-codec';
import { once } from 'node:events';
import http from 'node:http';

export const SSE = { 'content-type': 'text/event-stream' };
export const JSON_TYPE = { 'content-type': 'application/json' };

const frame = (event) => `${event.type ? `event: ${event.type}\n` : ''}data: ${JSON.stringify(event)}\n\n`;

const codec = new EventStreamCodec(String, (text) => Buffer.from(text));
function awsFrame(event) {
  const [[name, payload]] = Object.entries(event);
  const text = (value) => ({ type: 'string', value });
  const headers = { ':message-type': text('event'), ':event-type': text(name) };
  return codec.encode({ headers, body: Buffer.from(JSON.stringify(payload)) });
}

/** By the end of the path: the whole response, and the pieces of its stream. */
const REPLIES = {
  completions(text) {
    const chunk = (delta, finish_reason = null) => frame({ id: 'c', choices: [{ index: 0, delta, finish_reason }] });
    const message = { role: 'assistant', content: text, refusal: null };
    return {
      whole: {
        choices: [{ index: 0, message, finish_reason: 'stop' }],
        usage: { prompt_tokens: 7, completion_tokens: 3 },
      },
      pieces: [chunk({ role: 'assistant', content: text }), chunk({}, 'stop'), 'data: [DONE]\n\n'],
    };
  },
  responses(text) {
    const item = { type: 'message', id: `msg_${text}`, role: 'assistant', content: [{ type: 'output_text', text }] };
    const whole = { id: 'resp_1', object: 'response', status: 'completed', output: [item] };
    const delta = { type: 'response.output_text.delta', output_index: 0, delta: text };
    return { whole, pieces: [delta, { type: 'response.completed', response: whole }].map(frame) };
  },
  messages(text) {
    const whole = { type: 'message', role: 'assistant', content: [{ type: 'text', text }], stop_reason: 'end_turn' };
    const events = [
      { type: 'message_start', message: { ...whole, content: [] } },
      { type: 'content_block_start', index: 0, content_block: { type: 'text', text: '' } },
      { type: 'content_block_delta', index: 0, delta: { type: 'text_delta', text } },
      { type: 'message_stop' },
    ];
    return { whole, pieces: events.map(frame) };
  },
  generatecontent(text) {
    const chunk = (said, finishReason) => ({
      candidates: [{ content: { role: 'model', parts: [{ text: said }] }, finishReason }],
    });
    return { whole: chunk(text, 'STOP'), pieces: [chunk(text[0]), chunk(text.slice(1), 'STOP')].map(frame) };
  },
  converse(text) {
    const events = [
      { messageStart: { role: 'assistant' } },
      { contentBlockDelta: { contentBlockIndex: 0, delta: { text } } },
      { messageStop: { stopReason: 'end_turn' } },
    ];
    // Frames do not end where chunks do.
    const bytes = Buffer.concat(events.map(awsFrame));
    return {
      whole: { output: { message: { role: 'assistant', content: [{ text }] } }, stopReason: 'end_turn' },
      pieces: [bytes.subarray(0, 2), bytes.subarray(2, 150), bytes.subarray(150)],
      headers: { 'content-type': 'application/vnd.amazon.eventstream' },
    };
  },
};

export class Provider {
  /** Each request: `{method, url, headers, text, body, said, closed}`. */
  seen = [];
  /** Each takes one coming request in place of the usual answer: `(response, reply) => void`. */
  next = [];

  get last() {
    return this.seen.at(-1);
  }

  async start() {
    this.server = http.createServer((request, response) => this.answer(request, response));
    await once(this.server.listen(0, '127.0.0.1'), 'listening');
    this.url = `http://127.0.0.1:${this.server.address().port}`;
    return this;
  }

  stop() {
    this.server.close().closeAllConnections();
  }

  /** The next request gets the first piece of a stream. It resolves to the open response and the other pieces. */
  beginStream() {
    return new Promise((resolve) =>
      this.next.push((response, { pieces: [first, ...rest] }) => {
        response.writeHead(200, SSE).write(first);
        resolve({ response, rest: rest.join('') });
      }),
    );
  }

  async answer(request, response) {
    const { method, url, headers } = request;
    const text = Buffer.concat(await request.toArray()).toString();
    const body = text.startsWith('{') ? JSON.parse(text) : {};
    const seen = {
      method,
      url,
      headers,
      text,
      body,
      said: `A${this.seen.length + 1}`,
      closed: once(response, 'close'),
    };
    this.seen.push(seen);
    const [, kind] =
      /(completions|responses|messages|generatecontent|converse)(-stream)?(\?|$)/.exec(url.toLowerCase()) ?? [];
    const reply = REPLIES[kind]?.(seen.said) ?? { whole: { data: [] } };
    if (this.next.length) return this.next.shift()(response, reply);
    if (!body.stream && !/:stream|-stream/.test(url))
      return response.writeHead(200, JSON_TYPE).end(JSON.stringify(reply.whole));
    response.writeHead(200, reply.headers ?? SSE);
    for (const piece of reply.pieces) await new Promise((resolve) => response.write(piece, resolve));
    response.end();
  }
}
