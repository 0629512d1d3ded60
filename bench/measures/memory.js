import assert from 'node:assert/strict';
import { conversation } from '../conversation.js';
import { table, target } from '../report.js';
import { withStores } from '../stores/index.js';
import { time, together } from '../timing.js';
import { importLines, importThreads } from '../transfer.js';

const [CLIENTS, THREADS_EACH, TURNS] = [16, 4, 40];

/** Turns on more long threads than the cache holds, half of them converted. */
async function load(store) {
  await importThreads(store, { threads: CLIENTS * THREADS_EACH, length: 1000 });
  await together(CLIENTS, async (client) => {
    const replay = { format: client % 2 ? 'anthropic' : 'openai-chat' };
    for (const message of conversation(TURNS)) {
      for (let n = 0; n < THREADS_EACH; n++) await store.turn(`t${client * THREADS_EACH + n}`, message, replay);
    }
  });
}

/** Imports 200,000 messages, half of them in five long threads; then exports them and imports that for another team. */
async function transfer(store) {
  await importThreads(store, { prefix: 'short', threads: 1000, length: 100 });
  await importThreads(store, { prefix: 'long', threads: 5, length: 20_000 });
  const exported = await store.request({ method: 'GET', path: '/v1/export', headers: store.headers });
  assert.equal((await importLines(store, exported, await store.newTeam())).imported, 1005);
}

export default async function () {
  const measure = (work) =>
    withStores({ store: 'threadkeep' }, async ({ store }) => [
      (await time(() => work(store))) / 1000,
      store.peakMemory(),
    ]);
  const [idle, loaded, transferred] = [await measure(() => {}), await measure(load), await measure(transfer)];
  table(
    'Memory',
    ['Work', 'Seconds', 'Peak resident MB'],
    [
      ['Starting', '', idle[1]],
      [`${CLIENTS * THREADS_EACH * TURNS} turns on 1,000-message threads, ${CLIENTS} at once`, ...loaded],
      ['Importing 200,000 messages, exporting them, and importing the export', ...transferred],
    ],
  );
  target('memory under load', loaded[1], 300);
  target('memory for export and import', transferred[1], 400);
}
