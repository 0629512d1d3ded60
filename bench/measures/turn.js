import assert from 'node:assert/strict';
import { conversation } from '../conversation.js';
import { table, target } from '../report.js';
import { PEERS, withStores } from '../stores/index.js';
import { interleave, median, time } from '../timing.js';

const [LENGTH, TURNS, UNSEEN_THREADS] = [1000, 20, 9];
const CONVERTED = ['anthropic', 'gemini', 'bedrock', 'openai-responses'];
const script = conversation(LENGTH + TURNS / 2);
let threads = 0;

/** Times `read` for each new message of a thread, in a round of its own. */
const growing = (store, read, before) => async () => {
  const id = `t${threads++}`;
  await store.create(id, script.slice(0, -TURNS));
  const samples = [];
  for (const message of script.slice(-TURNS)) {
    await before?.(id, message);
    // Some stores join a call to its result, but none may get away with a short history.
    samples.push(await time(async () => assert.ok((await read(id, message)).length >= LENGTH / 2)));
  }
  return median(samples);
};

const toLastByte = (store, format) => growing(store, (id, message) => store.turnBytes(id, message, { format }));

/** One turn on each of several threads that `writer` made. */
const unseen = (writer, reader, format) => async () => {
  const ids = Array.from({ length: UNSEEN_THREADS }, () => `t${threads++}`);
  for (const id of ids) await writer.create(id, script.slice(0, LENGTH));
  const samples = [];
  for (const id of ids) samples.push(await time(() => reader.turnBytes(id, script[LENGTH], { format })));
  return median(samples);
};

/** A turn appends a message and returns the history. The targets let a library off the append. */
export default () =>
  withStores({ Floor: 'floor', Threadkeep: 'threadkeep', ...PEERS }, async (stores) => {
    const { Floor, Threadkeep } = stores;
    const replica = await Threadkeep.replica();
    const contenders = { Floor: toLastByte(Floor), Threadkeep: toLastByte(Threadkeep) };
    for (const format of CONVERTED) contenders[`Threadkeep, to ${format}`] = toLastByte(Threadkeep, format);
    contenders['Threadkeep, unseen'] = unseen(Threadkeep, replica);
    contenders['Threadkeep, unseen, to anthropic'] = unseen(Threadkeep, replica, 'anthropic');
    contenders['Threadkeep, parsed'] = growing(Threadkeep, (id, message) => Threadkeep.turn(id, message));
    for (const name of Object.keys(PEERS))
      contenders[`${name}, load only`] = growing(stores[name], stores[name].load, stores[name].append);
    const ms = await interleave(contenders, { rounds: 11, warmUpSeconds: 4 }).finally(replica.close);

    const rows = Object.entries(ms).map(([name, value]) => [name, value, value / ms.Floor]);
    table(`A turn on a thread of ${LENGTH} messages, to its last byte`, ['Store', 'ms', '× floor'], rows);
    const slowestConverted = Math.max(...CONVERTED.map((format) => ms[`Threadkeep, to ${format}`]));
    const fastestPeer = Math.min(...Object.keys(PEERS).map((name) => ms[`${name}, load only`]));
    target("a turn's time over the floor's", ms.Threadkeep / ms.Floor, 1.5);
    target("the slowest conversion's time over the floor's", slowestConverted / ms.Floor, 3);
    target("an unseen thread's time over the floor's", ms['Threadkeep, unseen'] / ms.Floor, 2);
    target("a parsed turn's time over the fastest peer's load", ms['Threadkeep, parsed'] / fastestPeer, 1);
  });
