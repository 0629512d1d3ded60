import assert from 'node:assert/strict';
import { query } from '../../test/support/service.js';
import { commonWord, rareWord } from '../conversation.js';
import { table, target } from '../report.js';
import { withStores } from '../stores/index.js';
import { interleave, mapValues, time, together } from '../timing.js';
import { importThreads } from '../transfer.js';

const [THREADS, LENGTH, REPLIES] = [20_000, 50, 8000];

const READS = {
  Threads: '/v1/threads',
  "A user's threads": '/v1/threads?userId=user-700',
  'Threads by metadata': '/v1/threads?metadata.project=project-7',
  "A thread's messages": '/v1/threads/t7000/messages',
  'Chat objects': '/v1/chat-objects?status=completed',
  "A session's chat objects": '/v1/sessions/s700/chat-objects',
  'Search, a rare word': `/v1/search?q=${rareWord}`,
  'Search, the commonest word': `/v1/search?q=${commonWord}`,
  'Search, both': `/v1/search?q=${commonWord}+${rareWord}`,
  'Search, the commonest word for one user': `/v1/search?q=${commonWord}&userId=user-700`,
};

async function fill(store) {
  await importThreads(store, { threads: THREADS, length: LENGTH });
  await together(8, async (writer) => {
    for (let n = writer; n < REPLIES; n += 8) {
      const { streamId } = await store.send('POST', `/v1/sessions/s${n >> 1}/chat-objects`, { threadId: `t${n}` });
      const response = { choices: [{ message: { role: 'assistant', content: 'Done.' }, finish_reason: 'stop' }] };
      await store.send('POST', `/v1/chat-objects/${streamId}/complete`, { response });
    }
  });
  await store.send('PATCH', '/v1/team', { retentionDays: 30 });
  await query(store.url, 'VACUUM ANALYZE');
}

/** Rows that PostgreSQL has read without an index, leaving out the small tables. Connections report them when they close. */
async function rowsScanned({ service, url }) {
  await service.stop();
  const [{ sum }] = await query(url, 'SELECT sum(seq_tup_read) FROM pg_stat_user_tables WHERE n_live_tup > 1000');
  await service.start();
  return Number(sum);
}

export default () =>
  withStores({ store: 'threadkeep' }, async ({ store }) => {
    await fill(store);
    const { admin } = store.service;
    const read = (path) => async () => assert.ok((await store.send('GET', path)).data.length, `${path} found nothing`);
    const work = mapValues(READS, read);
    for (const { name } of (await admin.get('/v1/admin/jobs')).data) {
      // The first run does what was due, so that the timed ones are idle.
      await (work[`An idle run of ${name}`] = () => admin.post(`/v1/admin/jobs/${name}/run`))();
    }

    const before = await rowsScanned(store);
    const timed = mapValues(work, (run) => () => time(run));
    const ms = await interleave(timed, { rounds: 9, warmUpSeconds: 0.2 });
    table(`With ${(THREADS * LENGTH).toLocaleString('en')} messages stored`, ['Request', 'ms'], Object.entries(ms));
    const idleRuns = Object.keys(ms).filter((name) => !(name in READS));
    target('the slowest idle run in ms', Math.max(...idleRuns.map((name) => ms[name])), 50);
    target('the number of rows read without an index', (await rowsScanned(store)) - before, 0);
  });
