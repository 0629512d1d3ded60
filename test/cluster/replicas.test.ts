import pg from 'pg';
import { MIGRATIONS } from '../../migrations/index.js';
import { Api, eventually } from '../support/api.js';
import { assistant, chat, range, user } from '../support/chat.js';
import { follow } from '../support/reader.js';
import { emptyDatabase, query } from '../support/service.js';
import { begin, clientsOf, say, startReplicas, stopReplicas, through } from './support/replicas.js';
import { PgBouncer, Postgres } from './support/servers.js';
import { Writers } from './support/writers.js';

let postgres, bouncer;
beforeAll(async () => {
  postgres = await Postgres.create();
  bouncer = await PgBouncer.before(postgres);
});
afterAll(() => Promise.all([bouncer?.remove(), postgres?.remove()]));

describe.each([
  { way: 'on one server', pooled: false, listens: true },
  { way: 'behind PgBouncer, with DATABASE_LISTEN_URL', pooled: true, listens: true },
  { way: 'behind PgBouncer alone', pooled: true, listens: false },
])('two replicas $way', ({ pooled, listens }) => {
  let direct, replicas, a, b, threadId;
  beforeAll(async () => {
    direct = (await emptyDatabase(postgres.url)).settings.DATABASE_URL;
    const settings = {
      DATABASE_URL: pooled ? through(bouncer, direct) : direct,
      DATABASE_LISTEN_URL: pooled && listens ? direct : '',
      CRON_EXPIRE_CHAT_OBJECTS: '* * * * * *',
    };
    replicas = await startReplicas(settings, settings);
  });
  afterAll(() => stopReplicas(replicas));
  beforeEach(async () => {
    [a, b] = await clientsOf(replicas);
    threadId = await a.thread(chat(user('Q')));
  });

  test('a stream written to one is read from the other', async () => {
    await begin(a, { threadId });
    await say(a, 'Early');
    const reader = await follow(b, 'r');
    await reader.hears('Early');
    await say(a, ', late', 'stop');
    await reader.hears('Early, late');
    await a.post('/v1/chat-objects/r/complete');
    await reader.closed;
    expect(reader.end).toEqual({ status: 'completed', replySeq: 2, error: null });
    expect((await b.replay(threadId)).request).toEqual(chat(user('Q'), assistant('Early, late')));
  });

  if (listens) {
    test('a reader is woken by the other replica, and does not wait for its next poll', async () => {
      await begin(a);
      const reader = await follow(b, 'r');
      for (const count of range(10)) {
        await say(a, 'x');
        await reader.hears('x'.repeat(count + 1));
      }
      // Each poll that no notice came before sends a keep-alive.
      expect(reader.keepAlives).toBeLessThan(5);
    });
  }

  test('a cancel on one reaches the writer and the reader on the other', async () => {
    await begin(a, { threadId });
    await say(a, 'So far');
    const reader = await follow(a, 'r');
    expect((await b.refusal('POST', '/v1/sessions/t/chat-objects', { threadId })).code).toBe('thread_busy');
    await b.post('/v1/chat-objects/r/cancel');
    await expect(say(a, 'More')).rejects.toThrow(/chat_object_finished/);
    await reader.closed;
    expect(reader).toMatchObject({ text: 'So far', end: { status: 'cancelled', replySeq: 2 } });
  });

  test('a key revoked on one stops working on the other', async () => {
    await b.get('/v1/threads');
    await replicas[0].admin.ok('DELETE', `/v1/admin/keys/${a.keyId}`);
    await eventually('the key is refused', async () => (await b.send('GET', '/v1/threads')).status === 401);
  });

  test('an edit or an erasure through one shows in the next replay of the other', async () => {
    const path = '/v1/threads/mine';
    const said = async () => (await b.replay('mine')).request.messages.map(({ content }) => content).join();
    const remake = (text) => a.post('/v1/turns', { threadId: 'mine', thread: { userId: 'ann' }, ...chat(user(text)) });
    await remake('1');
    await b.append('mine', chat(assistant('2'), user('3'), assistant('4'), user('5')));
    expect(await said()).toBe('1,2,3,4,5');
    await a.ok('DELETE', `${path}/messages/2`);
    expect(await said()).toBe('1,3,4,5');
    await a.post(`${path}/rewind`, { throughSeq: 4 });
    await a.append('mine', { system: 'Prompt', ...chat(user('6')) });
    expect(await said()).toBe('Prompt,1,3,4,6');
    await a.post(`${path}/compactions`, { throughSeq: 4, summary: 'Summary' });
    expect(await said()).toMatch(/^Prompt,[^1-4]*Summary[^1-4]*,6$/);

    for (const erase of [path, '/v1/users/ann']) {
      await a.ok('DELETE', erase);
      expect((await b.refusal('POST', `${path}/replay`, {})).status).toBe(404);
      expect((await b.refusal('POST', `${path}/messages`, chat(user('Lost')))).status).toBe(404);
      await remake(erase);
      expect((await b.append('mine', chat(user('Next')))).lastSeq).toBe(2);
      expect(await said()).toBe(`${erase},Next`);
    }
  });

  test('writers on both, and the same request sent to both, store each message once', async () => {
    const twice = (path, body) => Promise.all([a, b].map((api) => api.post(path, body, { 'idempotency-key': 'k' })));
    const [appends, turns] = [
      await twice(`/v1/threads/${threadId}/messages`, chat(user('Once'))),
      await twice('/v1/turns', chat(user('Once'))),
    ];
    expect([appends[0].lastSeq, appends[1].lastSeq, turns[0].threadId]).toEqual([2, 2, turns[1].threadId]);
    await (await Writers.start(await clientsOf(replicas))).verify();
  });

  test('each cron tick runs once', async () => {
    const runsBy = async ({ admin }) =>
      Number(
        /job_runs_total{job="expire-chat-objects",outcome="ok"} (\d+)/.exec(
          (await admin.send('GET', '/metrics')).text,
        )?.[1] ?? 0,
      );
    const ticks = async () => (await query(direct, 'SELECT tick FROM job_runs')).map(({ tick }) => tick.getTime());
    await eventually('five ticks have passed', async () => (await ticks()).length >= 5);
    const ran = (await runsBy(replicas[0])) + (await runsBy(replicas[1]));
    const recorded = await ticks();
    expect(ran).toBeGreaterThanOrEqual(3);
    expect(ran).toBeLessThanOrEqual(new Set(recorded.map((time) => Math.floor(time / 1000))).size);
  });
});

test('replicas that start together migrate once, and one of them makes the first keys', async () => {
  const { DATABASE_URL } = (await emptyDatabase(postgres.url)).settings;
  const holder = new pg.Client(DATABASE_URL);
  await holder.connect();
  // Holding their lock makes them all arrive before any has migrated.
  await holder.query(`SELECT pg_advisory_lock(hashtext('threadkeep migrations'))`);
  const starting = startReplicas(...range(3).map(() => ({ DATABASE_URL, ADMIN_KEY: '' })));
  const waiting = () => query(DATABASE_URL, `SELECT FROM pg_locks WHERE locktype = 'advisory' AND NOT granted`);
  await eventually('all three wait', async () => (await waiting()).length === 3, 80);
  await holder.end();
  const replicas = await starting;
  try {
    const applied = await query(DATABASE_URL, 'SELECT name FROM threadkeep_migrations ORDER BY id');
    expect(applied).toEqual(MIGRATIONS.map((Migration) => ({ name: Migration.name })));
    const keys = replicas.flatMap(({ output }) => /THREADKEEP_KEY=(\S+)/.exec(output)?.[1] ?? []);
    expect(keys).toHaveLength(1);
    for (const { url } of replicas) expect((await new Api(url, keys[0]).get('/v1/threads')).data).toEqual([]);
  } finally {
    await stopReplicas(replicas);
  }
});
