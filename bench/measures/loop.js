import assert from 'node:assert/strict';
import { toolLoop } from '../conversation.js';
import { table, target } from '../report.js';
import { PEERS, withStores } from '../stores/index.js';
import { interleave, median, time } from '../timing.js';

const [STEPS, TURNS] = [500, 16];
const CLAUDE = { format: 'anthropic', model: 'claude-opus-5' };
const RESPONSES = { format: 'openai-responses', model: 'gpt-5' };

/** Each is a kind of loop, and the replay's options. */
const CASES = {
  'own format': [{}, {}],
  'to Responses': [{}, RESPONSES],
  'a marker on each result': [{ marked: true }, {}],
  'a marker on each result, to Responses': [{ marked: true }, RESPONSES],
  'one call id throughout': [{ oneId: true }, {}],
  'one call id throughout, to Responses': [{ oneId: true }, RESPONSES],
  'automatic markers': [{}, { cacheMarkers: 'auto' }],
  'the newest 20 results kept': [{}, { keepToolResults: 20 }],
};

/** An agent's turn: the model's call is stored, and then a timed turn brings its result and gets the history. */
export default () =>
  withStores({ Floor: 'floor', Threadkeep: 'threadkeep', ...PEERS }, async (stores) => {
    let threads = 0;
    const turns = (store, script, replay) => async () => {
      const id = `loop-${threads++}`;
      const samples = [];
      await store.create(id, script.slice(0, -2 * TURNS), CLAUDE);
      for (let at = script.length - 2 * TURNS; at < script.length; at += 2) {
        await store.append(id, script[at], CLAUDE);
        if (store.load) await store.append(id, script[at + 1]);
        const turn = store.load ? () => store.load(id) : () => store.turnBytes(id, script[at + 1], replay, CLAUDE);
        samples.push(await time(async () => assert.ok((await turn()).length >= STEPS)));
      }
      return median(samples);
    };

    const contenders = { Floor: turns(stores.Floor, toolLoop(STEPS)) };
    for (const [name, [kind, replay]] of Object.entries(CASES))
      contenders[`Threadkeep, ${name}`] = turns(stores.Threadkeep, toolLoop(STEPS, kind), replay);
    const ms = await interleave(contenders, { rounds: 7, warmUpSeconds: 1 });
    const inChat = toolLoop(STEPS, { chat: true });
    const loads = Object.keys(PEERS).map((name) => [`${name}, load only`, turns(stores[name], inChat)]);
    Object.assign(ms, await interleave(Object.fromEntries(loads), { rounds: 1, warmUpSeconds: 0 }));

    const rows = Object.entries(ms).map(([name, value]) => [name, value, value / ms.Floor]);
    table(`A turn in a loop of ${STEPS} steps, to its last byte`, ['Store', 'ms', '× floor'], rows);
    const slowest = Math.max(...Object.keys(CASES).map((name) => ms[`Threadkeep, ${name}`]));
    target("the slowest turn's time over the floor's", slowest / ms.Floor, 1);
  });
