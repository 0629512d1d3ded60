// Jobs work across teams, so these tests have a service to themselves.
import { setTimeout as sleep } from 'node:timers/promises';
import { eventually } from '../support/api.js';
import { assistant, call, chat, chunk, range, result, user } from '../support/chat.js';
import { emptyDatabase, Service } from '../support/service.js';

let database, service, api;
beforeAll(async () => {
  database = await emptyDatabase();
  service = await new Service({ ...database.settings, CHAT_OBJECTS_KEPT: 2 }).start();
  api = await service.admin.newTeam();
});
afterAll(async () => {
  await service.stop();
  await database.drop();
});

const run = async (job, dryRun) => (await service.admin.post(`/v1/admin/jobs/${job}/run`, { dryRun })).affected;
const dryThenTwice = async (job) => [await run(job, true), await run(job), await run(job)];
const begin = (session, body) => api.post(`/v1/sessions/${session}/chat-objects`, body);
const countIn = async (session) => (await api.get(`/v1/sessions/${session}/chat-objects`)).data.length;

test('lapsed chat objects expire with their words kept, and each run is recorded', async () => {
  const threadId = await api.thread(chat(user('Q')));
  await begin('crash', { streamId: 'dead', threadId, leaseSeconds: 2 });
  await api.post('/v1/chat-objects/dead/events', { events: [chunk({ content: 'So far' })] });
  await sleep(2100);
  expect(await dryThenTwice('expire-chat-objects')).toEqual([1, 1, 0]);
  expect((await api.messages(threadId))[1]).toMatchObject({ status: 'interrupted', message: assistant('So far') });
  const runs = (await service.admin.get('/v1/admin/jobs/expire-chat-objects/runs')).data;
  expect(runs).toMatchObject([{ affected: 0 }, { affected: 1, dryRun: false }, { affected: 1, dryRun: true }]);
  expect((await service.admin.get('/v1/admin/jobs')).data).toContainEqual({
    name: 'expire-chat-objects',
    schedule: 'off',
    lastRun: runs[0],
  });
  expect((await service.admin.refusal('POST', '/v1/admin/jobs/none/run')).code).toBe('job_not_found');
});

test('cleaning keeps the newest, and later empties a session that has gone idle', async () => {
  await begin('many');
  for (const n of range(4))
    await api.post(`/v1/chat-objects/${(await begin('many', { streamId: `m${n}` })).streamId}/complete`);
  expect(await dryThenTwice('clean-chat-objects')).toEqual([2, 2, 0]);
  expect(await countIn('many')).toBe(3);

  await service.stop();
  await service.start({ SESSION_IDLE_SECONDS: 1, CRON_CLEAN_CHAT_OBJECTS: '* * * * * *' });
  await api.post(`/v1/chat-objects/${(await begin('many')).streamId}/complete`);
  await eventually('only the running one is left', async () => (await countIn('many')) === 1);
});

test('unpaired results are dropped once they are old enough and no reply is running; old records are pruned', async () => {
  const orphan = chat(user('Q'), assistant(null, call('a')), result('a', 'Kept'), result('lost', 'Secret'));
  const [idle, busy] = [await api.thread(), await api.thread(orphan)];
  await api.append(idle, orphan, { 'idempotency-key': 'k' });
  const { streamId } = await begin('busy', { threadId: busy });
  expect(await run('drop-unpaired-tool-results')).toBe(0);

  await service.stop();
  await service.start({
    UNPAIRED_GRACE_SECONDS: 0,
    IDEMPOTENCY_SECONDS: 0,
    AUDIT_SECONDS: 0,
    CRON_CLEAN_CHAT_OBJECTS: 'OFF',
  });
  expect(await dryThenTwice('drop-unpaired-tool-results')).toEqual([1, 1, 0]);
  expect([(await api.messages(idle)).length, (await api.messages(busy)).length]).toEqual([3, 4]);
  await api.post(`/v1/chat-objects/${streamId}/cancel`);
  expect(await run('drop-unpaired-tool-results')).toBe(1);
  await eventually('a warning names the id', () => /"level":"warn".*"toolCallIds":\["lost"\]/.test(service.output));
  expect(service.output).not.toContain('Secret');

  expect(await dryThenTwice('prune-records')).toEqual([3, 3, 0]);
  expect((await api.get('/v1/audit-records')).data).toEqual([]);
  expect((await api.append(idle, chat(user('Another body')), { 'idempotency-key': 'k' })).lastSeq).toBe(5);

  // An app that holds its own history would send the result again, and all that follows it would become a branch.
  const sendWhole = () => api.ok('PUT', '/v1/threads/whole/messages', chat(...orphan.messages, assistant('A')));
  await sendWhole();
  await run('drop-unpaired-tool-results');
  expect(await sendWhole()).toMatchObject({ added: 0, branchId: null });
  expect(await api.post('/v1/threads/whole/drop-unpaired-tool-results')).toEqual({ removed: 1 });
});
