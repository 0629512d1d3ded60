import assert from 'node:assert/strict';
import { conversation } from '../conversation.js';
import { table, target } from '../report.js';
import { withStores } from '../stores/index.js';
import { interleave, median, time } from '../timing.js';

const [LENGTH, TURNS] = [1000, 20];
const [PLAIN, WHOLE] = ['The new message', 'The whole history'];

/** As an app that spells each reply otherwise than the provider did. */
const asProviderWrote = (message) =>
  message.role === 'assistant' ? { ...message, refusal: null, annotations: [] } : message;

/** Both kinds of turn store one message, and get the same request back. */
export default () =>
  withStores({ cached: 'threadkeep', uncached: ['threadkeep', { REPLAY_CACHE_BYTES: 0 }] }, async (stores) => {
    const script = conversation(LENGTH + TURNS / 2);
    const turns = (store, whole) => async (round) => {
      const threadId = `${whole}-${round}`;
      await store.create(threadId, script.slice(0, -TURNS).map(asProviderWrote));
      const samples = [];
      for (let count = script.length - TURNS + 1; count <= script.length; count++) {
        const body = { threadId, whole, messages: script.slice(whole ? 0 : count - 1, count) };
        let answer;
        samples.push(await time(async () => (answer = await store.send('POST', '/v1/turns', body))));
        assert.equal(answer.lastSeq, count);
      }
      return median(samples);
    };

    const ms = await interleave(
      {
        [PLAIN]: turns(stores.cached, false),
        [WHOLE]: turns(stores.cached, true),
        [`${PLAIN}, without the cache`]: turns(stores.uncached, false),
        [`${WHOLE}, without the cache`]: turns(stores.uncached, true),
      },
      { rounds: 11, warmUpSeconds: 4 },
    );
    table(`A turn on a thread of ${LENGTH} messages`, ['It sends', 'ms'], Object.entries(ms));
    target("a whole history's time over a plain turn's", ms[WHOLE] / ms[PLAIN], 2);
  });
