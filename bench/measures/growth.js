import { call, conversation, question, result } from '../conversation.js';
import { table, target } from '../report.js';
import { withStores } from '../stores/index.js';
import { interleave, time } from '../timing.js';

const [SHORT, LONG] = [2000, 20_000];

const calls = (count) => Array.from({ length: count }, call);
const asking = (asked) => [question(), { role: 'assistant', content: null, tool_calls: asked }];

const SHAPES = {
  Sound: conversation,
  'Orphan results': (length) => [question(), ...calls(length).map(result)],
  'Unanswered calls': (length) => calls(length / 2).flatMap((asked) => asking([asked])),
  'Parallel calls, answered in reverse': (length) => {
    const asked = calls(length);
    return [...asking(asked), ...asked.toReversed().map(result)];
  },
};

/** Without the cache, which would hold the short thread and not the long one. */
export default () =>
  withStores({ store: ['threadkeep', { REPLAY_CACHE_BYTES: 0 }] }, async ({ store }) => {
    const rows = [];
    for (const [index, [shape, make]] of Object.entries(SHAPES).entries()) {
      for (const length of [SHORT, LONG]) await store.create(`${index}-${length}`, make(length));
      for (const format of ['openai-chat', 'anthropic']) {
        const turn = (length) => () => time(() => store.turn(`${index}-${length}`, question(), { format }));
        const { short, long } = await interleave(
          { short: turn(SHORT), long: turn(LONG) },
          { rounds: 9, warmUpSeconds: 1 },
        );
        rows.push([shape, format, short, long, long / short]);
      }
    }
    table('Ten times the thread', ['Thread', 'To', `ms at ${SHORT}`, `ms at ${LONG}`, 'Ratio'], rows);
    target('the highest ratio, which should be about 10,', Math.max(...rows.map((row) => row[4])), 12);
  });
