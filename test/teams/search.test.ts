import { newTeam } from '../support/api.js';
import { assistant, call, chat, range, result, system, user } from '../support/chat.js';

let api;
beforeEach(async () => (api = await newTeam()));

const page = (q, more) => api.get(`/v1/search?${new URLSearchParams({ q, ...more })}`);
const hits = async (q, more) => (await page(q, more)).data;
const seqs = async (q, more) => (await hits(q, more)).map(({ seq }) => seq);
const say = (...texts) => api.thread(chat(...texts.map(user)));

test('a hit names its thread and message, and holds every word', async () => {
  const threadId = await api.thread(chat(user('Where is my parcel?'), assistant('Your parcel is in Leeds.')));
  expect(await hits('leeds parcel')).toEqual([
    {
      threadId,
      title: 'Where is my parcel?',
      seq: 2,
      role: 'assistant',
      createdAt: expect.any(String),
      snippet: 'Your parcel is in Leeds.',
    },
  ]);
  expect([await hits('parcel york'), await hits('parc')]).toEqual([[], []]);
});

test.each([
  ['Crème BRÛLÉE', 'creme brulee'],
  ['creme brulee', 'CRÈME brûlée'],
  ['cafe\u0301', 'café'],
  ['Große Straße', 'STRASSE'],
  ['İstanbul ılık', 'istanbul ILIK'],
  ['Łódź, Tromsø', 'lodz tromso'],
  ['ΟΔΥΣΣΕΎΣ', 'οδυσσευς'],
  ['Ёлка', 'елка'],
  ['مُحَمَّد', 'محمد'],
  ['ＡＢＣ１２３ ﬁnal', 'abc123 final'],
  ['mail ann@example.com', 'ann@example.com'],
  ['before\0after \ud83d', 'after'],
  ['我的包裹在哪里', '包裹'],
  ['我的包裹在哪里', '包'],
  ['我的包裹在哪里', '里'],
  ['荷物は東京タワーにあります', '東京タワー'],
  ['ｶﾞｲﾄﾞを読む', 'ガイド'],
  ['新しいiPhone15を買った', 'iphone15'],
  ['택배가 서울에 있어요', '서울'],
  ['พัสดุของฉันอยู่ที่ไหน', 'ของฉัน'],
])('%j is found by %j', async (text, q) => {
  await say('Something else 其他', text);
  expect(await seqs(q)).toEqual([2]);
});

test('characters of a script without spaces must stand together', async () => {
  await say('京都の東', '東京', 'かき', 'かぎ');
  expect([await seqs('東京'), await seqs('かぎ')]).toEqual([[2], [4]]);
});

test('only what people and models said is searched, in any format', async () => {
  const thinking = { type: 'thinking', thinking: 'needle', signature: 's' };
  await api.thread(
    { system: 'needle', ...chat(system('needle'), assistant(null, call('a', { q: 'needle' })), result('a', 'needle')) },
    { format: 'anthropic', ...chat(assistant([thinking])) },
    { format: 'gemini', ...chat({ role: 'model', parts: [{ text: 'needle' }] }) },
  );
  expect(await seqs('needle')).toEqual([6]);
});

test('the phrase ranks first, then the denser match, then the newer', async () => {
  await say('red wine', 'wine is red', `wine ${'and so on '.repeat(30)} red`, 'wine is red');
  expect(await seqs('red wine')).toEqual([1, 4, 2, 3]);
});

test('a snippet is the text around the match, with nothing added or escaped', async () => {
  await say(
    `${'before '.repeat(99)}<b>Crème</b> &\n\tco ${'after '.repeat(99)}`,
    `${'😀'.repeat(99)} 包裹${'😀'.repeat(99)}`,
  );
  expect((await hits('creme'))[0].snippet).toMatch(/^…(before )+<b>Crème<\/b> & co( after)+…$/);
  expect((await hits('包裹'))[0].snippet).toMatch(/^…😀* ?包裹😀+…$/u);
});

test('query text is only ever words', async () => {
  await say('cat', 'dog');
  for (const q of ["cat'", '!cat', 'cat:*', '(cat', 'cat\\', '"cat" &', 'cat\0', '-cat', '%cat_', '<-> cat |'])
    expect([q, await seqs(q)]).toEqual([q, [1]]);
  for (const q of [
    'cat | dog',
    "'; DROP TABLE messages; --",
    ' ',
    '&|!',
    '😀',
    '\u0301',
    '\u20dd',
    '#1',
    'ﷺ'.repeat(999),
  ])
    expect([q, await seqs(q)]).toEqual([q, []]);
});

test.each([
  ['', 'q is required'],
  ['q=a&q=b', 'q must be a string'],
  [`q=${'a'.repeat(1001)}`, 'longer than 1000'],
  ['q=a&cursor=nonsense', 'cursor'],
])('a bad query is refused (%#)', async (query, cause) => {
  const detail = expect.stringContaining(cause);
  expect(await api.refusal('GET', `/v1/search?${query}`)).toMatchObject({ status: 400, detail });
});

test.each([
  ['words', range(200_000).map((n) => `w${n}`), ' '],
  ['one word', ['x'.repeat(1_000_000)], ''],
  ['Chinese', range(200_000).map((n) => String.fromCodePoint(0x4e00 + ((n * n) % 19_997) + (n % 97))), ''],
])('a message too long to index whole is stored, and found by its start: %s', async (_, pieces, separator) => {
  const text = `first ${pieces.join(separator)} last`;
  const id = await say(text);
  expect((await api.messages(id))[0].message.content === text).toBe(true);
  expect([await seqs('first'), await seqs('last')]).toEqual([[1], []]);
});

test('pages hold each hit once', async () => {
  await say(...range(7).map((n) => `parcel ${n}`));
  const first = await page('parcel', { limit: 4 });
  const second = await page('parcel', { limit: 4, cursor: first.nextCursor });
  expect([...first.data, ...second.data].map(({ seq }) => seq)).toEqual([7, 6, 5, 4, 3, 2, 1]);
  expect(second.nextCursor).toBeNull();
});

test('search keeps to the team, and on request to a user or thread', async () => {
  const other = await newTeam();
  await other.post('/v1/turns', { threadId: 'theirs', thread: { userId: 'ann' }, ...chat(user('parcel')) });
  for (const userId of ['ann', 'bob'])
    await api.post('/v1/turns', { threadId: `of-${userId}`, thread: { userId }, ...chat(user('parcel')) });
  const found = async (filter) => (await hits('parcel', filter)).map(({ threadId }) => threadId);
  expect(await found()).toEqual(['of-bob', 'of-ann']);
  expect(await found({ userId: 'ann' })).toEqual(['of-ann']);
  expect(await found({ threadId: 'of-bob' })).toEqual(['of-bob']);
  expect(await found({ threadId: 'theirs' })).toEqual([]);
});

test('a very common word gives the last matches of the latest threads, and keeps to a user', async () => {
  const many = (count, text) => range(count).map(() => text);
  await api.ok('PUT', '/v1/threads/oldest', { userId: 'ada' });
  await api.append('oldest', chat(user('parcel 包裹'), user('parcels')));
  const older = await say(...many(10_000, 'parcel 包裹'));
  const latest = await say('parcel 包裹', 'parcels', 'parcel 包裹');
  for (const q of ['parcel', '包']) {
    const found = await hits(q, { limit: 1000 });
    const seqsIn = (id) => found.flatMap(({ threadId, seq }) => (threadId === id ? seq : []));
    expect([seqsIn(latest), seqsIn(older).length, Math.min(...seqsIn(older))]).toEqual([[3, 1], 998, 9003]);
    expect(await hits(q, { userId: 'ada' })).toMatchObject([{ threadId: 'oldest', seq: 1 }]);
  }
});
