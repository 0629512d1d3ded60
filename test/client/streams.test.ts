import { once } from 'node:events';
import { eventually, newTeam } from '../support/api.js';
import { chat, chunk, range, user } from '../support/chat.js';
import { all, clientOf, faults, faultyProxy } from './support.js';

let api, keep, threadId;
beforeEach(async () => {
  api = await newTeam();
  keep = clientOf(api);
  threadId = await api.thread(chat(user('Q')));
});

const QUICK = { batchMs: 5, heartbeatMs: 20 };
const [ONE, TWO, STOP] = [chunk({ content: 'One' }), chunk({ content: ' two' }), chunk({}, 'stop')];

const start = (client = keep, input = {}) => client.startReply('s', { threadId, ...input });
const stored = ({ streamId }, count) =>
  eventually(`${count} events`, async () => (await api.get(`/v1/chat-objects/${streamId}`)).eventCount === count);
const replies = async () => (await api.messages(threadId)).slice(1).map((row) => [row.status, row.message.content]);
const aborted = (signal) => signal.aborted || once(signal, 'abort');

/** Yields the events among `steps`, and awaits the functions. */
const script = (...steps) =>
  async function* (signal) {
    for (const step of steps) {
      if (typeof step === 'function') await step(signal);
      else yield step;
    }
  };

const raise = (error) => () => Promise.reject(error);

describe('recording', () => {
  test('passes events through, stores them while the stream runs, and completes', async () => {
    const reply = await start();
    const events = await all(
      reply.record(
        script(ONE, () => stored(reply, 1), TWO, STOP),
        QUICK,
      ),
    );
    expect(events).toEqual([ONE, TWO, STOP]);
    expect(reply.chatObject).toMatchObject({ status: 'completed', replySeq: 2, eventCount: 3 });
    expect(await replies()).toEqual([['complete', 'One two']]);
    await expect(all(reply.record(script()))).rejects.toThrow('one stream');
  });

  test('sends batches, each with its offset', async () => {
    const proxy = await faultyProxy(api);
    await all((await start(clientOf(proxy))).record(script(...range(2100).map(() => ONE), STOP)));
    const batches = proxy.requests.filter(({ url }) => url.endsWith('/events')).map(({ body }) => JSON.parse(body));
    expect(batches.map(({ offset, events }) => [offset, events.length])).toEqual([
      [0, 1000],
      [1000, 1000],
      [2000, 101],
    ]);
  });

  test('stores an event as it was, whatever is done to it afterwards', async () => {
    for await (const event of (await start()).record(script(chunk({ content: 'One' }, 'stop')))) event.choices = [];
    expect(await replies()).toEqual([['complete', 'One']]);
  });

  test('loses and repeats nothing when the first answer to every request is lost', async () => {
    const seen = new Set();
    const proxy = await faultyProxy(api, ({ url, body }) => ({ lose: seen.size < seen.add(url + body).size }));
    const reply = await start(clientOf(proxy));
    await all(
      reply.record(
        script(ONE, () => stored(reply, 1), TWO, STOP),
        QUICK,
      ),
    );
    expect(await replies()).toEqual([['complete', 'One two']]);
    expect((await api.get('/v1/chat-objects')).data).toHaveLength(1);
  });

  test('carries on through an outage that outlasts the retries', async () => {
    const proxy = await faultyProxy(api, faults(/events/, ...range(4).map(() => ({ status: 503 }))));
    const reply = await start(clientOf(proxy, { retries: 0 }));
    await all(
      reply.record(
        script(ONE, () => stored(reply, 1), TWO, STOP),
        QUICK,
      ),
    );
    expect(await replies()).toEqual([['complete', 'One two']]);
  });

  test('renews the lease while the provider is silent', async () => {
    const reply = await start();
    const leases = new Set();
    const renewedTwice = () =>
      eventually(
        'renewals',
        async () => leases.add((await api.get(`/v1/chat-objects/${reply.streamId}`)).leaseExpiresAt).size > 2,
      );
    await all(reply.record(script(renewedTwice, ONE, STOP), QUICK));
    expect(reply.chatObject.status).toBe('completed');
  });

  test("does not take over another writer's streamId", async () => {
    await start(keep, { streamId: 'taken' });
    await expect(start(keep, { streamId: 'taken' })).rejects.toMatchObject({ code: 'chat_object_exists' });
  });
});

describe('other endings', () => {
  const overloaded = new Error('Overloaded');

  test.each([
    ['while it streams', script(ONE, raise(overloaded)), [['interrupted', 'One']]],
    ['as it opens', raise(overloaded), []],
  ])('a provider that throws %s fails the reply', async (_, open, kept) => {
    const reply = await start();
    await expect(all(reply.record(open))).rejects.toBe(overloaded);
    expect(reply.chatObject).toMatchObject({ status: 'failed', error: 'Overloaded' });
    expect(await replies()).toEqual(kept);
  });

  test('leaving the loop cancels the reply and closes the stream', async () => {
    const reply = await start();
    const stream = script(ONE, TWO)();
    let signal;
    const open = (given) => {
      signal = given;
      return stream;
    };
    for await (const event of reply.record(open)) if (event === ONE) break;
    expect(signal.aborted).toBe(true);
    expect(await stream.next()).toEqual({ done: true });
    expect(reply.chatObject.status).toBe('cancelled');
    expect(await replies()).toEqual([['interrupted', 'One']]);
  });

  test.each([
    ['throws', [aborted, raise(new Error('Aborted'))]],
    ['just ends', [aborted]],
    ['carries on', [aborted, TWO, STOP]],
  ])('a cancel from elsewhere aborts a silent provider, which then %s', async (_, steps) => {
    const reply = await start();
    const cancel = () => api.post(`/v1/chat-objects/${reply.streamId}/cancel`);
    expect(
      await all(
        reply.record(
          script(ONE, () => stored(reply, 1), cancel, ...steps),
          QUICK,
        ),
      ),
    ).toEqual([ONE]);
    expect(reply.chatObject.status).toBe('cancelled');
    expect(await replies()).toEqual([['interrupted', 'One']]);
  });

  test('a cancel just before the end wins', async () => {
    const reply = await start();
    await all(reply.record(script(() => start(keep, { ifBusy: 'interrupt' }), ONE, STOP)));
    expect(reply.chatObject.status).toBe('cancelled');
  });

  test('a reset of its session is a cancel', async () => {
    const reply = await start();
    await all(
      reply.record(
        script(() => api.ok('DELETE', '/v1/sessions/s'), aborted),
        QUICK,
      ),
    );
    expect(reply.chatObject.status).toBe('cancelled');
  });

  test('an ending that is no cancel is thrown', async () => {
    const reply = await start();
    const fail = () => api.post(`/v1/chat-objects/${reply.streamId}/fail`);
    await expect(all(reply.record(script(fail, aborted), QUICK))).rejects.toMatchObject({
      code: 'chat_object_finished',
    });
  });

  test('events of the wrong format are thrown, and free the thread', async () => {
    const reply = await start(keep, { format: 'anthropic' });
    await expect(all(reply.record(script(ONE, aborted), QUICK))).rejects.toThrow('openai-chat');
    expect(reply.chatObject.status).toBe('failed');
  });
});

describe('following', () => {
  const EXPECTED = [
    ...[ONE, TWO, STOP].map((event, index) => ({ type: 'event', id: index + 1, event })),
    { type: 'end', status: 'completed', replySeq: 2, error: null },
  ];

  test('gives live events, then the end', async () => {
    const reply = await start();
    const reader = keep.follow(reply.streamId);
    const seen = [];
    await all(
      reply.record(
        script(ONE, async () => seen.push((await reader.next()).value), TWO, STOP),
        QUICK,
      ),
    );
    expect([...seen, ...(await all(reader))]).toEqual(EXPECTED);
    expect(await all(keep.follow(reply.streamId, { after: 2 }))).toEqual(EXPECTED.slice(2));
  });

  test('resumes when the connection is cut inside an event', async () => {
    const reply = await start();
    await all(reply.record(script(ONE, TWO, STOP)));
    const cut = { cutAfter: JSON.stringify(ONE).length + 40 };
    const proxy = await faultyProxy(api, faults(/./, cut, { status: 503 }, cut));
    expect(await all(clientOf(proxy).follow(reply.streamId))).toEqual(EXPECTED);
    expect(proxy.requests).toHaveLength(4);
  });

  test('stops when it is aborted, and when there is no such reply', async () => {
    const { streamId } = await start();
    await api.post(`/v1/chat-objects/${streamId}/events`, { events: [ONE] });
    const stop = new AbortController();
    const reader = keep.follow(streamId, { signal: stop.signal });
    await reader.next();
    const waiting = reader.next();
    stop.abort();
    await expect(waiting).rejects.toMatchObject({ name: 'AbortError' });
    await expect(all(keep.follow('missing'))).rejects.toMatchObject({ code: 'chat_object_not_found' });
  });
});
