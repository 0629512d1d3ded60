// Clients that write without pause, and retry on the next replica as the manual tells them to.
import { randomUUID } from 'node:crypto';
import { eventually } from '../../support/api.js';
import { chat, chunk, user } from '../../support/chat.js';

/** Each kind makes one write of `text`, and returns the thread and `seq` that were acknowledged. */
const KINDS = {
  async append(send, threadId, text) {
    const { lastSeq } = await send(`/v1/threads/${threadId}/messages`, chat(user(text)), { 'idempotency-key': text });
    return { threadId, seq: lastSeq };
  },
  async turn(send, threadId, text) {
    const body = { threadId, ...chat(user(text)), replay: { maxMessages: 5 } };
    const answer = await send('/v1/turns', body, { 'idempotency-key': text });
    return { threadId: answer.threadId, seq: answer.results[0].seq };
  },
  firstTurn: (send, _threadId, text) => KINDS.turn(send, undefined, text),
  async reply(send, threadId, text) {
    await send('/v1/sessions/s/chat-objects', { streamId: text, threadId, ifBusy: 'allow' });
    for (const [offset, event] of [chunk({ content: text }), chunk({}, 'stop')].entries())
      await send(`/v1/chat-objects/${text}/events`, { offset, events: [event] });
    return { threadId, seq: (await send(`/v1/chat-objects/${text}/complete`)).replySeq };
  },
};

export class Writers {
  acknowledged = [];
  retries = 0;
  stopping = false;

  /** Two writers of each kind share two threads, so they also contend across replicas. */
  static async start(clients) {
    const writers = Object.assign(new Writers(), { clients });
    const threads = [await clients[0].thread(), await clients[0].thread()];
    const loops = Object.values(KINDS).flatMap((kind, k) =>
      threads.map((threadId, t) => writers.loop(kind, threadId, k + t)),
    );
    writers.done = Promise.all(loops);
    return writers;
  }

  async loop(kind, threadId, replica) {
    const send = (path, body, headers) =>
      eventually(
        `${path} is acknowledged`,
        async () => {
          const api = this.clients[replica % this.clients.length];
          const answer = await api.send('POST', path, body, headers).catch(() => undefined);
          if (answer && (answer.status < 300 || answer.body.code === 'chat_object_exists')) return answer.body;
          if (answer && answer.status !== 503) throw new Error(`${path} gave ${answer.text}`);
          this.retries++;
          replica++;
          return undefined;
        },
        120,
      );
    for (let count = 1; !this.stopping; count++) {
      const text = randomUUID();
      this.acknowledged.push({ ...(await kind(send, threadId, text)), text });
      // Drifting back keeps a restarted replica in use.
      if (count % 5 === 0) replica++;
    }
  }

  /** Waits until more writes have been acknowledged. */
  progress() {
    const goal = this.acknowledged.length + 50;
    return Promise.race([this.done, eventually('writes go on', () => this.acknowledged.length >= goal, 90)]);
  }

  /** Stops, and checks that the team holds each acknowledged write once, at its `seq`, and nothing else. */
  async verify() {
    await this.progress();
    this.stopping = true;
    await this.done;
    const stored = [];
    let threadId;
    for (const text of (await this.clients[0].send('GET', '/v1/export')).text.trim().split('\n')) {
      const line = JSON.parse(text);
      if (line.type === 'thread') threadId = line.id;
      if (line.type === 'message') stored.push({ threadId, seq: line.seq, text: line.message.content });
    }
    const byText = (a, b) => a.text.localeCompare(b.text);
    expect(stored.sort(byText)).toEqual(this.acknowledged.sort(byText));
  }
}
