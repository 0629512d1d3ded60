// Generators of conversation scripts, sound and broken. Every word in a script is unique, so it can be traced.
import fc from 'fast-check';

const maybe = (item) => fc.boolean().map((there) => (there ? [item] : []));
const WORD = { text: '?' };

/** Numbers each `?` and gives each step a key. */
function numbered(script) {
  let count = 0;
  return JSON.parse(JSON.stringify(script).replace(/\?/g, () => `W${String(++count).padStart(6, '0')}x`)).map(
    (step, key) => ({ ...step, key }),
  );
}

const soundStep = fc.tuple(
  maybe({ thought: '?', seal: '?' }),
  maybe(WORD),
  fc.integer({ min: 1, max: 3 }),
  fc.boolean(),
);

const soundExchange = fc
  .tuple(maybe({ image: '?' }), maybe({ pdf: '?' }), fc.array(soundStep, { maxLength: 2 }))
  .map(([image, pdf, steps]) => [
    { role: 'user', items: [WORD, ...image, ...pdf] },
    ...steps.flatMap(([thought, text, count, error]) => [
      {
        role: 'assistant',
        items: [...thought, ...text, ...Array(count).fill({ call: '', name: 'track', args: '{"q":"?"}', seal: '?' })],
      },
      { role: 'user', items: Array(count).fill({ result: '', name: 'track', text: '?', error }) },
    ]),
    { role: 'assistant', items: [WORD] },
  ]);

/** A history that every provider takes as it is. */
export const soundScripts = fc.array(soundExchange, { minLength: 1, maxLength: 3 }).map((exchanges) => {
  const script = numbered([...exchanges.flat(), { role: 'user', items: [WORD] }]);
  const counts = { call: 0, result: 0 };
  for (const item of script.flatMap(({ items }) => items)) {
    for (const key of ['call', 'result']) if (key in item) item[key] = `id${String(++counts[key]).padStart(7, '0')}`;
  }
  return script;
});

const id = fc.constantFrom('a', 'a', 'b', 'c', '', 'functions.track:0', 'long'.repeat(20));
const name = fc.constantFrom('track', 'track', 'look_up', 'files.find');
const text = fc.constantFrom('?', '?', '?', '? ', '', ' \n', '? \ud83d', 'Again');
const textItem = fc.record({ text });
const callItem = fc.record({
  call: id,
  name,
  args: fc.constantFrom('{"q":"?"}', '{"q":"?"}', '{"q":"?', '["?"]'),
  seal: fc.constantFrom('', '?'),
});
const resultItem = fc.record(
  { result: id, name, text, error: fc.boolean(), image: fc.constant('?') },
  { requiredKeys: ['result', 'name', 'text'] },
);
const thoughtItem = fc.record({ thought: fc.constant('?'), seal: fc.constantFrom('?', '?', '') });

const step = (role, ...items) =>
  fc.record({ role: fc.constant(role), items: fc.array(fc.oneof(...items), { maxLength: 3 }) });
const anyStep = fc.oneof(
  step('user', textItem, textItem, fc.constantFrom({ image: '?' }, { pdf: '?' })),
  step('assistant', textItem, callItem, thoughtItem),
  step('assistant', callItem),
  step('user', resultItem),
  step('user', resultItem, resultItem, textItem),
  fc.record({ role: fc.constant('system'), items: fc.tuple(textItem) }),
);

const blow = fc.tuple(
  fc.constantFrom('lose', 'double', 'swap', 'add', 'spoil'),
  fc.nat(),
  fc.record({ text: fc.constantFrom('', ' ', 'More') }),
);

function strike(script, [kind, place, item]) {
  const at = place % Math.max(1, script.length);
  if (kind === 'add')
    return script.map((step, index) => (index === at ? { ...step, items: [...step.items, item] } : step));
  if (kind === 'spoil') {
    const spoil = (one) => ('result' in one ? { ...one, image: 'cGlj', text: item.text } : one);
    return script.map((step, index) => (index >= at ? { ...step, items: step.items.map(spoil) } : step));
  }
  if (kind === 'swap') return script.toSpliced(at, 2, ...script.slice(at, at + 2).reverse());
  return kind === 'lose' ? script.toSpliced(at, 1) : script.toSpliced(at, 0, ...script.slice(at, at + 1));
}

/** Either steps in any order at all, or a sound history after a few crashes and retries. */
export const brokenScripts = fc.oneof(
  fc.array(anyStep, { minLength: 1, maxLength: 12, size: 'max' }).map(numbered),
  fc
    .tuple(soundScripts, fc.array(blow, { minLength: 1, maxLength: 4 }))
    .map(([script, blows]) => blows.reduce(strike, script)),
);

export const wordsIn = (value) => JSON.stringify(value).match(/W\d{6}x/g) ?? [];
