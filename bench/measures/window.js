import { conversation } from '../conversation.js';
import { table, target } from '../report.js';
import { withStores } from '../stores/index.js';
import { interleave, median, time } from '../timing.js';

const [SHORT, LONG, KEPT, TURNS] = [200, 20_000, 48, 40];
const STORES = { 'with the cache': 'threadkeep', 'without it': ['threadkeep', { REPLAY_CACHE_BYTES: 0 }] };

/** Turns that send only the end of a thread, on a short thread and a long one with the same end. */
export default () =>
  withStores(STORES, async (stores) => {
    const [script, next] = [conversation(LONG), conversation(TURNS)];

    async function prepare(store, length, compacted) {
      const id = `${length}-${compacted}`;
      const post = (action, body) => store.send('POST', `/v1/threads/${id}/${action}`, body);
      await store.create(id, script.slice(-length));
      if (compacted) await post('compactions', { throughSeq: length - KEPT, summary: 'So far, so good.' });
      return async () => {
        const samples = [];
        for (const message of next) {
          samples.push(await time(() => store.turn(id, message, compacted ? {} : { maxMessages: 50 })));
        }
        await post('rewind', { throughSeq: length });
        return median(samples);
      };
    }

    const rows = [];
    for (const [name, store] of Object.entries(stores)) {
      for (const compacted of [false, true]) {
        const pair = { short: await prepare(store, SHORT, compacted), long: await prepare(store, LONG, compacted) };
        const { short, long } = await interleave(pair, { rounds: 15, warmUpSeconds: 2 });
        rows.push([`${compacted ? 'Compacted' : '50-message window'}, ${name}`, short, long, long / short]);
      }
    }
    table('Windows and compactions', ['Turn', `ms at ${SHORT}`, `ms at ${LONG}`, 'Ratio'], rows);
    target('the highest ratio', Math.max(...rows.map((row) => row[3])), 1.3);
  });
