import { newTeam } from '../support/api.js';
import { assistant, chat, range, user } from '../support/chat.js';

let api;
beforeEach(async () => (api = await newTeam()));

const titleAfter = async (content, thread = {}) =>
  (await api.get(`/v1/threads/${(await api.post('/v1/turns', { ...chat(user(content)), thread })).threadId}`)).title;

describe('titles', () => {
  test.each([
    ['one two three four five', 'one two three four five'],
    ['one two three four five six', 'one two three four five...'],
    ['  spaced\r\n\tout\0words ', 'spaced out words'],
    ['x'.repeat(40), 'x'.repeat(40)],
    ['x'.repeat(41), `${'x'.repeat(37)}...`],
    ['👨‍👩‍👧‍👦'.repeat(9), `${'👨‍👩‍👧‍👦'.repeat(5)}...`],
    ['half \ud83d', 'half \ufffd'],
  ])('%j gives %j', async (content, title) => {
    expect(await titleAfter(content)).toBe(title);
  });

  test('a title given at creation is replaced, unless autoTitle is false', async () => {
    expect(await titleAfter('Hello', { title: 'Draft' })).toBe('Hello');
    expect(await titleAfter('Hello', { title: 'Draft', autoTitle: false })).toBe('Draft');
  });

  test('a user message without text leaves the title to the next one', async () => {
    const picture = user([{ type: 'image_url', image_url: { url: 'https://example.com/a.png' } }]);
    const { results } = await api.append(await api.thread(), chat(picture, user(' '), user('Third')));
    expect(results.map(({ type }) => type)).toEqual(['message_added', 'message_added', 'title_set']);
  });

  test('a rename is never replaced, also by a replica that had the old row in memory', async () => {
    const id = await api.thread();
    await api.ok('PATCH', `/v1/threads/${id}`, { title: 'Mine' });
    expect((await api.append(id, chat(user('Other words')))).results[0].type).toBe('message_added');
    expect((await api.get(`/v1/threads/${id}`)).title).toBe('Mine');
  });
});

test('the first assistant message locks the model', async () => {
  const id = await api.thread(chat(user('Hi')));
  const { results } = await api.append(id, { ...chat(assistant('A'), assistant('B')), model: 'gpt-5' });
  expect(results.map(({ type }) => type)).toEqual(['assistant_locked_model', 'message_added']);
  const patch = (body) => ['PATCH', `/v1/threads/${id}`, body];
  expect(await api.refusal(...patch({ model: 'o3', title: 'Not stored' }))).toMatchObject({
    status: 409,
    code: 'model_locked',
  });
  expect(await api.ok(...patch({ model: 'gpt-5' }))).toMatchObject({ title: 'Hi', modelLocked: true });
  await api.append(id, { ...chat(assistant('C')), model: 'o3' });
  expect((await api.ok(...patch({ model: 'o3', force: true }))).model).toBe('o3');
});

test('ensuring makes a thread once, and then leaves it untouched', async () => {
  const path = `/v1/threads/${encodeURIComponent('order/77 ü?')}`;
  const answers = await Promise.all(range(10).map((n) => api.send('PUT', path, { metadata: { n } })));
  const made = answers.filter(({ status }) => status === 201);
  expect(made).toHaveLength(1);
  expect(made[0].body.id).toBe('order/77 ü?');
  for (const { body } of answers) expect(body).toEqual(made[0].body);
});

test('a thread that is deleted and made again starts afresh', async () => {
  const turn = (content) => api.post('/v1/turns', { threadId: 'again', ...chat(user(content)) });
  await turn('First life');
  await api.ok('DELETE', '/v1/threads/again');
  expect((await api.refusal('POST', '/v1/threads/again/messages', chat(user('x')))).code).toBe('thread_not_found');
  expect(await turn('Second life')).toMatchObject({ lastSeq: 1, request: chat(user('Second life')) });
});

test('metadata is kept exactly, and PATCH replaces it or clears a field', async () => {
  const metadata = '{"z":12345678901234567891,"1":"a\\u0000b","nested":{"x":1.50}}';
  const { text, body } = await api.send('POST', '/v1/threads', `{"userId":"u","metadata":${metadata}}`);
  expect(text).toContain(metadata);
  const changed = await api.ok('PATCH', `/v1/threads/${body.id}`, { userId: null, metadata: { b: 2 } });
  expect([changed.userId, changed.metadata]).toEqual([null, { b: 2 }]);
});

describe('lists', () => {
  const ids = async (query) => (await api.get(`/v1/threads?${query}`)).data.map(({ id }) => id);

  test('filter by user, model and metadata', async () => {
    await api.ok('PUT', '/v1/threads/a', {
      userId: 'ann',
      model: 'o3',
      metadata: { plan: 'pro', seats: 3, 'a.b': true },
    });
    await api.ok('PUT', '/v1/threads/b', { userId: 'bob', metadata: { plan: 'pro', seats: '4' } });
    expect(await ids('userId=ann')).toEqual(['a']);
    expect(await ids('model=o3')).toEqual(['a']);
    expect(await ids('metadata.plan=pro')).toEqual(['b', 'a']);
    expect(await ids('metadata.plan=pro&metadata.seats=3&metadata.a.b=true')).toEqual(['a']);
    expect(await ids(`metadata.plan=${encodeURIComponent("' OR 1=1 --")}`)).toEqual([]);
    for (const query of [
      'userid=ann',
      'metadata[plan]=pro',
      'metadata.plan=a&metadata.plan=b',
      'limit=1001',
      'cursor=x',
    ]) {
      expect((await api.refusal('GET', `/v1/threads?${query}`)).status).toBe(400);
    }
  });

  test('put the latest activity first, and page without gaps', async () => {
    for (const n of range(7)) await api.ok('PUT', `/v1/threads/t${n}`);
    await api.append('t2', chat(user('Hi')));
    const seen = [];
    for (let cursor = ''; cursor !== null;) {
      const page = await api.get(`/v1/threads?limit=3&cursor=${cursor}`);
      seen.push(...page.data.map(({ id }) => id));
      cursor = page.nextCursor;
    }
    expect(seen).toEqual(['t2', 't6', 't5', 't4', 't3', 't1', 't0']);
  });
});

test.each(
  [
    ['GET', '/v1/threads?userId=', 'userId'],
    ['GET', '/v1/search?q=a&userId=', 'userId'],
    ['GET', '/v1/export?userId=', 'userId'],
    ['GET', '/v1/search?q=a&userId[]=bob', 'userId[]'],
    ['GET', '/v1/export?metadata.plan=pro', 'metadata.plan'],
    ['POST', '/v1/threads/t/drop-unpaired-tool-results?dryRun=true', 'dryRun'],
    ['DELETE', '/v1/threads/t?dryRun=true', 'dryRun'],
    ['POST', '/v1/turns', 'threadId', { threadId: '..', ...chat(user('Q')) }],
  ].map(([method, path, name, body]) => ({ method, path, name, body })),
)('$method $path is refused for its $name', async ({ method, path, name, body }) => {
  await api.ok('PUT', '/v1/threads/t', {});
  expect(await api.refusal(method, path, body)).toMatchObject({ status: 400, detail: expect.stringContaining(name) });
});
