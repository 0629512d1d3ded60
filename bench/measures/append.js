import { query } from '../../test/support/service.js';
import { conversation } from '../conversation.js';
import { table, target } from '../report.js';
import { PEERS, withStores } from '../stores/index.js';
import { interleave, mapValues, time, together } from '../timing.js';

const [WRITERS, LENGTH] = [16, 100];

/** Each writer fills a new thread a round, one message at a time. What that leaves is then weighed. */
export default () =>
  withStores({ Floor: 'floor', Threadkeep: 'threadkeep', ...PEERS }, async (stores) => {
    const scripts = [];
    const written = mapValues(stores, () => 0);
    const before = await diskUse(stores);

    const fill = (store, name) => async (round) => {
      const id = (writer) => round * WRITERS + writer;
      for (let writer = 0; writer < WRITERS; writer++) {
        scripts[id(writer)] ??= conversation(LENGTH);
        for (const message of scripts[id(writer)]) written[name] += Buffer.byteLength(JSON.stringify(message));
      }
      await together(WRITERS, (writer) => store.create(`t${id(writer)}`, []));
      const write = async (writer) => {
        for (const message of scripts[id(writer)]) await store.append(`t${id(writer)}`, message);
      };
      return (await time(() => together(WRITERS, write))) / (WRITERS * LENGTH);
    };
    const ms = await interleave(mapValues(stores, fill), { rounds: 11, warmUpSeconds: 10 });

    const disk = mapValues(await diskUse(stores), (bytes, name) => (bytes - before[name]) / written[name]);
    table(
      `Appends, ${WRITERS} writers`,
      ['Store', 'Appends a second', 'Time, × floor', "Disk, × the messages' size"],
      Object.keys(stores).map((name) => [name, 1000 / ms[name], ms[name] / ms.Floor, disk[name]]),
    );
    target("an append's time over the floor's", ms.Threadkeep / ms.Floor, 1.7);
    target(
      "its time over the faster of Mastra's and LangGraph's",
      ms.Threadkeep / Math.min(ms.Mastra, ms.LangGraph),
      1,
    );
    target("disk over the messages' size", disk.Threadkeep, 2.5);
  });

/** Tables and indexes, after the plain vacuum that a server runs by itself. */
async function diskUse(stores) {
  const sizes = {};
  for (const [name, { url }] of Object.entries(stores)) {
    await query(url, 'VACUUM');
    const [{ sum }] = await query(url, 'SELECT sum(pg_total_relation_size(relid)) FROM pg_stat_user_tables');
    sizes[name] = Number(sum);
  }
  return sizes;
}
