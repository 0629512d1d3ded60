import assert from 'node:assert/strict';
import { conversation } from '../conversation.js';
import { table, target } from '../report.js';
import { PEERS, withStores } from '../stores/index.js';
import { interleave, median, time } from '../timing.js';

const [LENGTH, TURNS] = [1000, 20];
const CONVERTED = ['anthropic', 'gemini', 'bedrock', 'openai-responses'];
const UNCACHED = ['threadkeep', { REPLAY_CACHE_BYTES: 0 }];

/** A turn appends a message and returns the history. The targets let a library off the append. */
export default () =>
  withStores({ Floor: 'floor', cached: 'threadkeep', uncached: UNCACHED, ...PEERS }, async (stores) => {
    const script = conversation(LENGTH + TURNS / 2);
    const turns =
      (store, { format, loadOnly } = {}) =>
      async (round) => {
        const id = `${format}-${loadOnly}-${round}`;
        await store.create(id, script.slice(0, -TURNS));
        const samples = [];
        let history;
        for (const message of script.slice(-TURNS)) {
          if (loadOnly) await store.append(id, message);
          const turn = store.turn ?? (() => store.append(id, message).then(() => store.load(id)));
          const read = () => (loadOnly ? store.load(id) : turn(id, message, { format }));
          samples.push(await time(async () => (history = await read())));
        }
        // Some stores join a call to its result, but none may get away with a short history.
        assert.ok(history.length >= LENGTH / 2, `Only ${history.length} messages came back`);
        return median(samples);
      };

    const contenders = { Floor: turns(stores.Floor), Threadkeep: turns(stores.cached) };
    for (const format of CONVERTED) contenders[`Threadkeep, to ${format}`] = turns(stores.cached, { format });
    contenders['Threadkeep without its cache'] = turns(stores.uncached);
    contenders['Threadkeep without its cache, to anthropic'] = turns(stores.uncached, { format: 'anthropic' });
    for (const name of Object.keys(PEERS)) contenders[`${name}, load only`] = turns(stores[name], { loadOnly: true });
    contenders['LangChain, append and load'] = turns(stores.LangChain);
    const ms = await interleave(contenders, { rounds: 11, warmUpSeconds: 10 });

    const rows = Object.entries(ms).map(([name, value]) => [name, value, value / ms.Floor]);
    table(`A turn on a thread of ${LENGTH} messages`, ['Store', 'ms', '× floor'], rows);
    const slowestConverted = Math.max(...CONVERTED.map((format) => ms[`Threadkeep, to ${format}`]));
    const fastestPeer = Math.min(...Object.keys(PEERS).map((name) => ms[`${name}, load only`]));
    target("a turn's time over the floor's", ms.Threadkeep / ms.Floor, 1.5);
    target("the slowest conversion's time over the floor's", slowestConverted / ms.Floor, 3);
    target("a turn's time over the fastest peer's load", ms.Threadkeep / fastestPeer, 1);
  });
