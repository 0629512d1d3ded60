// Generators of hostile values, and of small changes to sound ones.
import fc from 'fast-check';

/** `weight` scales RUNS to what one run costs. */
export const runs = (weight = 1) => ({
  seed: Number(process.env.SEED ?? 1),
  numRuns: Math.ceil(Number(process.env.RUNS ?? 40) * weight),
});

/** For tests over HTTP, whose failures show the request. Shrinking them would take longer than a test may. */
export const httpRuns = (weight) => ({ ...runs(weight), endOnFailure: true });

export const TIMEOUT = 90_000 + runs().numRuns * 500;

const STRINGS = [
  ...['', ' ', '\0', 'a\0b', '\ud83d', 'a\udc00', '\ufeff', '\u2028', '\r\n\r\n', '😀', 'İß', '界', 'x'.repeat(300)],
  ...['__proto__', 'constructor', 'toString', 'toJSON', 'length', '0', '-1', '4294967295', 'null', 'NaN'],
  ...['"', '\\', '\\u0000', '{"a":', '{"__proto__":1e999}', '[]', '$&', '$1', ':id', '%', '%00', "'; --", 'a:* & !(b'],
  ...['data:', 'data:;base64,', 'data:text/plain,%', '0000-00-00', '2999-12-31', '2026-02-30T24:00:00.000Z'],
];

export const strings = fc.oneof(
  { arbitrary: fc.constantFrom(...STRINGS), weight: 3 },
  fc.string({ unit: 'binary' }),
  fc.array(fc.constantFrom(...STRINGS), { maxLength: 4 }).map((pieces) => pieces.join('')),
);

export const NUMBERS = ['0', '-0', '1', '-1', '1.0', '0.5', '1E2', '1e-400', '1e999', '-1e999'].concat(
  [31n, 32n, 53n, 64n].flatMap((bits) => [`${2n ** bits - 1n}`, `${2n ** bits + 1n}`]),
  '9'.repeat(400),
);

/** JavaScript cannot hold these numbers, so they travel as strings until `textOf` writes them. */
const numbers = fc.constantFrom(...NUMBERS).map((digits) => `#number ${digits}`);
export const textOf = (value) => JSON.stringify(value)?.replace(/"#number ([^"]+)"/g, '$1');

/** Any JSON value, often with keys and strings out of `words`. */
export function values(words = strings) {
  return fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      fc.oneof(words, strings, numbers, fc.constantFrom(null, true, false)),
      fc.array(tie('value'), { maxLength: 3 }),
      fc.array(fc.tuple(words, tie('value')), { maxLength: 3 }).map(Object.fromEntries),
    ),
  })).value;
}

const isContainer = (value) => typeof value === 'object' && value !== null;
const containersIn = (value) => (isContainer(value) ? [value, ...Object.values(value).flatMap(containersIn)] : []);

function change(root, { kind, place, member, key, value }) {
  const containers = containersIn(root);
  const target = containers[place % containers.length];
  const keys = Object.keys(target);
  const old = keys[member % keys.length];
  const fresh = structuredClone(kind === 'graft' ? containers[member % containers.length] : value);
  if (Array.isArray(target)) {
    const added = { drop: [], double: [structuredClone(target[old])] }[kind] ?? [fresh];
    target.splice(Number(old), Number(kind === 'drop' || kind === 'replace'), ...added);
  } else if (kind === 'drop') delete target[old];
  else {
    const property = { value: fresh, enumerable: true, configurable: true, writable: true };
    Object.defineProperty(target, kind === 'add' ? key : (old ?? key), property);
  }
}

/** What `sound` makes, with a few members dropped, doubled, moved, replaced or added at any depth. */
export function mutated(sound, words = strings) {
  const anywhere = fc.noBias(fc.nat(9999));
  const kind = fc.constantFrom('drop', 'double', 'graft', 'replace', 'replace', 'add');
  const changes = fc.record({ kind, place: anywhere, member: anywhere, key: words, value: values(words) });
  return fc.tuple(sound, fc.array(changes, { minLength: 1, maxLength: 4 })).map(([value, list]) => {
    const copy = JSON.parse(JSON.stringify(value));
    for (const one of list) change(copy, one);
    return copy;
  });
}

/** What `texts` makes, with a few characters cut out or put in. */
export function garbled(texts) {
  const edit = fc.tuple(fc.noBias(fc.nat(99_999)), fc.nat(3), fc.constantFrom('', ...'{}[]",:\\\n\r 0e-\0\ufeff'));
  const apply = (text, [place, length, added]) => {
    const at = place % (text.length + 1);
    return text.slice(0, at) + added + text.slice(at + length);
  };
  return fc
    .tuple(texts, fc.array(edit, { minLength: 1, maxLength: 3 }))
    .map(([text, edits]) => edits.reduce(apply, text));
}

/** Sends a request, which may succeed or be refused with a reason, and nothing else. */
export async function attempt(api, method, path, body, headers) {
  const answer = await api.send(method, path, body, headers);
  const reason = answer.body?.detail ?? answer.body?.error?.message;
  if (answer.status < 300 || (answer.status < 500 && reason)) return answer;
  throw new Error(
    `${method} ${path} ${JSON.stringify(headers) ?? ''} ${body ?? ''}\ngave ${answer.status}: ${answer.text}`,
  );
}

/** Percent-encodes text. Half a surrogate pair becomes bytes that are not UTF-8. */
export const escaped = (text) =>
  [...text].map((char) => (char.isWellFormed() ? encodeURIComponent(char) : '%ED%A0%BD')).join('');
