import http from 'node:http';
import { ConnectionError, Threadkeep, ThreadkeepError } from 'threadkeep/client';
import { eventually, newTeam } from '../support/api.js';
import { assistant, call, chat, range, result, user } from '../support/chat.js';
import { all, clientOf, closedUrl, faults, faultyProxy, listen } from './support.js';

let api, keep, id;
beforeEach(async () => {
  api = await newTeam();
  keep = clientOf(api);
  id = await api.thread();
});

const failure = (promise) =>
  promise.then(
    () => 'it succeeded',
    (error) => error,
  );

describe('routes', () => {
  test('give their bodies, with ids escaped', async () => {
    const params = { path: { id: 'a/b?c' } };
    await keep.put('/v1/threads/{id}', { params });
    const changed = await keep.patch('/v1/threads/{id}', { params, body: { title: 'T' } });
    expect(changed).toMatchObject({ id: 'a/b?c', title: 'T' });
    expect(await keep.delete('/v1/threads/{id}', { params })).toBeUndefined();
    expect(await failure(keep.get('/v1/threads/{id}', { params }))).toMatchObject({ code: 'thread_not_found' });
  });

  test('carry JSON Lines as text', async () => {
    await keep.append(id, chat(user('Hi')));
    const other = await newTeam();
    await clientOf(other).post('/v1/import', { body: await keep.get('/v1/export') });
    expect(await other.messages(id)).toEqual(await api.messages(id));
  });

  test.each(['', '..', undefined])('refuse the id %p, which would name another route', (bad) =>
    expect(keep.replay(bad)).rejects.toThrow('id cannot be empty'),
  );

  test('need a key and a URL', () => {
    expect(() => new Threadkeep({ url: api.url })).toThrow('needs a key');
    expect(() => new Threadkeep({ url: '127.0.0.1', key: 'k' })).toThrow('not an http(s) URL');
  });
});

describe('errors', () => {
  test('a refusal has its code, extras and headers, and is not retried', async () => {
    await keep.append(id, chat(user('Q'), assistant(null, call('a')), result('a', 'R')));
    const proxy = await faultyProxy(api);
    const init = { params: { path: { id } }, body: { throughSeq: 2, summary: 'S' } };
    const error = await failure(clientOf(proxy).post('/v1/threads/{id}/compactions', init));
    expect(error).toBeInstanceOf(ThreadkeepError);
    expect(error).toMatchObject({ status: 409, code: 'unsafe_cutoff', problem: { nearestSafeSeq: 1 } });
    expect(error.message).toMatch('would split a tool exchange');
    expect(error.headers.get('x-request-id')).toBeTruthy();
    expect(proxy.requests).toHaveLength(1);
  });

  test("a proxy's page is an error too, once the retries are spent", async () => {
    const proxy = await faultyProxy(api, () => ({ status: 502 }));
    const error = await failure(clientOf(proxy, { retries: 2 }).get('/v1/team'));
    expect(error).toMatchObject({ status: 502, code: 'http_error', cause: '<h1>Not now</h1>' });
    expect(proxy.requests).toHaveLength(3);
  });
});

describe('retries', () => {
  test('an append whose answers are lost, cut or refused is stored once', async () => {
    const proxy = await faultyProxy(api, faults(/./, { lose: true }, { status: 503 }, { cutAfter: 5 }));
    const input = chat(user('Once'));
    const appending = clientOf(proxy).append(id, input);
    input.messages.push(user('Added while it retries'));
    expect(await appending).toMatchObject({ lastSeq: 1 });
    expect(proxy.requests).toHaveLength(4);
    expect(await api.messages(id)).toHaveLength(1);
  });

  test('a turn whose answer is lost makes one thread', async () => {
    const proxy = await faultyProxy(api, faults(/./, { lose: true }));
    const { threadId } = await clientOf(proxy).turn(chat(user('Hi')));
    expect((await all(keep.list('/v1/threads'))).map((thread) => thread.id)).toEqual([threadId, id]);
  });

  test("each call has its own key, unless the caller's is given", async () => {
    const input = chat(user('Hi'));
    const params = { path: { id }, header: { 'Idempotency-Key': 'mine' } };
    await keep.append(id, input);
    await keep.append(id, input);
    await keep.append(id, input, { idempotencyKey: 'mine' });
    await keep.post('/v1/threads/{id}/messages', { params, body: input });
    expect(await api.messages(id)).toHaveLength(3);
  });

  test('a replay is sent again', async () => {
    await keep.append(id, chat(user('Hi')));
    const proxy = await faultyProxy(api, faults(/./, { lose: true }));
    expect((await clientOf(proxy).replay(id)).request).toEqual(chat(user('Hi')));
  });

  test.each([
    [{ lose: true }, ConnectionError],
    [{ status: 503 }, ThreadkeepError],
  ])('a write that may have happened is not sent again after %j', async (fault, kind) => {
    const proxy = await faultyProxy(api, faults(/./, fault));
    expect(await failure(clientOf(proxy).post('/v1/threads'))).toBeInstanceOf(kind);
    expect(proxy.requests).toHaveLength(1);
  });

  test('any write is sent again after a 429 or a refused connection', async () => {
    const url = await closedUrl();
    let proxy;
    const openOnFailure = (request) =>
      fetch(request).catch(async (error) => {
        proxy = await faultyProxy(api, faults(/./, { status: 429 }), new URL(url).port);
        throw error;
      });
    await clientOf({ url, key: api.key }, { fetch: openOnFailure }).post('/v1/threads');
    expect(proxy.requests).toHaveLength(2);
  });

  const limited = (wait) => faultyProxy(api, faults(/./, { status: 429, headers: { 'retry-after': wait } }));

  test('Retry-After is waited for, until the caller aborts', async () => {
    const proxy = await limited('59');
    const stop = new AbortController();
    const outcome = failure(clientOf(proxy).get('/v1/team', { signal: stop.signal }));
    await eventually('the first attempt', () => proxy.requests.length);
    // A client that did not wait would be back within these round trips.
    for (let trips = 0; trips < 20; trips++) await api.get('/v1/team');
    stop.abort();
    expect(await outcome).toMatchObject({ name: 'AbortError' });
    expect(proxy.requests).toHaveLength(1);
  });

  test.each([
    ['seconds', '3600'],
    ['a date', new Date(Date.now() + 3_600_000).toUTCString()],
  ])('a Retry-After of an hour, as %s, is left to the caller', async (_, wait) => {
    expect(await failure(clientOf(await limited(wait)).get('/v1/team'))).toMatchObject({ status: 429 });
  });
});

describe('lists', () => {
  test('follow the cursor, and fetch no page before it is needed', async () => {
    await keep.append(id, chat(...range(5).map((n) => user(`${n}`))));
    const proxy = await faultyProxy(api);
    const params = { path: { id }, query: { limit: 2, order: 'desc', afterSeq: undefined } };
    const seen = [];
    for await (const { seq } of clientOf(proxy).list('/v1/threads/{id}/messages', { params })) {
      seen.push([seq, proxy.requests.length]);
    }
    expect(seen).toEqual([
      [5, 1],
      [4, 1],
      [3, 2],
      [2, 2],
      [1, 3],
    ]);
  });

  test('filter on metadata', async () => {
    const wanted = await keep.post('/v1/threads', { body: { metadata: { 'a&b': 'c=d' } } });
    const query = { filters: { 'metadata.a&b': 'c=d' } };
    expect(await all(keep.list('/v1/threads', { params: { query } }))).toEqual([wanted]);
  });
});

test('a null filter is refused, and does not list everything', async () => {
  const listing = keep.get('/v1/threads', { params: { query: { userId: null } } });
  expect(await failure(listing)).toMatchObject({ code: 'invalid_input' });
});

describe('timeoutMs', () => {
  /** A server that takes requests, and at most begins its answer. */
  async function stalling(begin = () => {}) {
    const requests = [];
    const server = http.createServer((request, response) => (requests.push(request.method), begin(response)));
    return { url: await listen(server), key: 'key', requests };
  }

  test('ends each attempt, and only what is safe is sent again', async () => {
    const server = await stalling();
    const client = clientOf(server, { timeoutMs: 200, retries: 1 });
    const timedOut = { name: 'ConnectionError', code: 'ETIMEDOUT', message: expect.stringContaining('200 ms') };
    expect(await failure(client.get('/v1/team'))).toMatchObject(timedOut);
    expect(await failure(client.post('/v1/threads', { body: {} }))).toMatchObject(timedOut);
    await eventually('the requests', () => server.requests.length >= 3);
    expect(server.requests).toEqual(['GET', 'GET', 'POST']);
  });

  test("on a call stands in for the client's, and covers the body", async () => {
    const client = clientOf(await stalling((response) => response.write('{')), { timeoutMs: 600_000, retries: 0 });
    expect(await failure(client.replay(id, {}, { timeoutMs: 50 }))).toMatchObject({ code: 'ETIMEDOUT' });
    expect(await failure(client.get('/v1/team', { timeoutMs: 0 }))).toMatchObject({ name: 'TypeError' });
  });

  test('does not cut a stream that has begun', async () => {
    const server = await stalling((response) => {
      response.flushHeaders();
      setTimeout(() => response.end('event: end\ndata: {"status":"completed"}\n\n'), 1200);
    });
    const followed = await all(clientOf(server, { timeoutMs: 1000 }).follow('r'));
    expect([followed, server.requests]).toEqual([[{ type: 'end', status: 'completed' }], ['GET']]);
  });
});
