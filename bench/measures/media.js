import assert from 'node:assert/strict';
import { picture } from '../../test/support/files.js';
import { query } from '../../test/support/service.js';
import { table, target } from '../report.js';
import { withStores } from '../stores/index.js';
import { interleave, time, together } from '../timing.js';

const [FEW, MANY, REPLAYS] = [10, 140, 6];
const SMALL_HEAP = ['threadkeep', { NODE_OPTIONS: '--max-old-space-size=512' }];
const UNCACHED = ['threadkeep', { REPLAY_CACHE_BYTES: 0 }];

/** One exchange with a screenshot of 1 MB, which does not compress. */
async function show(store, id, seed) {
  const url = `data:image/png;base64,${await picture(1000, 1000, { noisy: true, seed })}`;
  await store.append(id, { role: 'user', content: [{ type: 'image_url', image_url: { url } }] });
  await store.append(id, { role: 'assistant', content: `Seen ${seed}.` });
}

async function fill(store, id, screenshots) {
  await store.create(id, []);
  for (let seed = 0; seed < screenshots; seed++) await show(store, id, seed);
}

/** The megabytes by which `work` grows the database. */
async function growth(store, work) {
  const sql = 'SELECT pg_database_size(current_database()) / 1e6 AS size';
  const size = async () => (await query(store.url, sql))[0].size;
  const before = await size();
  await work();
  return (await size()) - before;
}

const storedOnce = () =>
  withStores({ store: SMALL_HEAP }, async ({ store }) => {
    const first = await growth(store, () => fill(store, 'first', MANY));
    const again = await growth(store, () => fill(store, 'again', MANY));
    const fork = await growth(store, () => store.send('POST', '/v1/threads/first/fork', {}));
    const replay = async () => {
      const { request } = await store.send('POST', '/v1/threads/first/replay', {});
      assert.match(request.messages.at(-2).content[0].image_url.url, /^data:image\/png;base64,iVBOR/);
    };
    const seconds = (await time(() => together(REPLAYS, replay))) / 1000;
    table(
      `${MANY} screenshots of 1 MB`,
      ['Work', 'Figure'],
      [
        ['MB stored', first],
        ['MB added by sending them again', again],
        ['MB added by a fork', fork],
        [`Seconds for ${REPLAYS} replays at once, with a heap of 512 MB`, seconds],
        ['Peak resident MB', store.peakMemory()],
      ],
    );
    target('the percentage added by a fork or a repeat', (100 * Math.max(again, fork)) / first, 10);
    target(`memory for ${REPLAYS} replays`, store.peakMemory(), 700);
  });

const windows = () =>
  withStores({ 'with the cache': 'threadkeep', 'without it': UNCACHED }, async (stores) => {
    const rows = [];
    for (const [name, store] of Object.entries(stores)) {
      await fill(store, 'few', FEW);
      await fill(store, 'many', MANY);
      const replayOf = (id) => () => time(() => store.send('POST', `/v1/threads/${id}/replay`, { maxMessages: 4 }));
      const pair = { few: replayOf('few'), many: replayOf('many') };
      const { few, many } = await interleave(pair, { rounds: 31, warmUpSeconds: 1 });
      rows.push([name, few, many, many / few]);
    }
    table('A window of four messages', ['Replay', `ms after ${FEW} screenshots`, `ms after ${MANY}`, 'Ratio'], rows);
    target('the highest ratio', Math.max(...rows.map((row) => row[3])), 2);
  });

export default async function () {
  await storedOnce();
  await windows();
}
