import fc from 'fast-check';
import { newTeam } from '../support/api.js';
import { assistant, call, chat, range, result, system, user } from '../support/chat.js';
import { render } from './support/render.js';
import { brokenScripts } from './support/scripts.js';

let api;
beforeEach(async () => (api = await newTeam()));

const step = (n) => [assistant(null, call(`c${n}`)), result(`c${n}`, `R${n}`)];
const exchange = (n) => [user(`Q${n}`), ...step(n), assistant(`A${n}`)];
const sent = async (id, options) => (await api.replay(id, options)).request.messages;

describe('windows', () => {
  test('keep the system messages and whole exchanges, and their start moves in steps', async () => {
    const id = await api.thread({ system: 'Prompt', ...chat(system('Note'), ...range(30).flatMap(exchange)) });
    const starts = new Set();
    for (let n = 30; n < 50; n++) {
      await api.append(id, chat(...exchange(n)));
      const [prompt, note, ...rest] = await sent(id, { maxMessages: 50 });
      expect([prompt, note]).toEqual([system('Prompt'), system('Note')]);
      expect(rest).toEqual(
        range(n + 1)
          .flatMap(exchange)
          .slice(-rest.length),
      );
      expect([rest[0].role, rest.length > 28 && rest.length <= 48]).toEqual(['user', true]);
      starts.add(rest[0].content);
    }
    expect(starts.size).toBe(6);
  });

  test('cut a long tool loop between its steps, keeping the message that began it', async () => {
    const id = await api.thread(chat(...exchange('old'), user('Go'), ...range(200).flatMap(step)));
    const [opener, ...rest] = await sent(id, { maxMessages: 9 });
    expect(opener).toEqual(user('Go'));
    expect(rest).toEqual(range(200).flatMap(step).slice(-rest.length));
    expect([6, 8]).toContain(rest.length);
    expect(await sent(id, { maxMessages: 3 })).toEqual([user('Go'), ...step(199)]);
    expect((await api.refusal('POST', `/v1/threads/${id}/replay`, { maxMessages: 2 })).code).toBe('budget_too_small');
  });

  test('count a shortened result at its shortened size, and an image as an image', async () => {
    const image = { type: 'image_url', image_url: { url: `data:image/png;base64,${'A1b2'.repeat(100_000)}` } };
    const id = await api.thread(chat(user([image]), assistant(null, call('a')), result('a', 'word '.repeat(50_000))));
    expect(await sent(id, { maxTokens: 2000, maxToolResultChars: 400 })).toHaveLength(3);
  });

  test('a stored thread replays as its posted history does, whatever was read before', async () => {
    const budget = fc.oneof(
      fc.constant({}),
      fc.record({ maxMessages: fc.integer({ min: 2, max: 9 }) }),
      fc.record({ maxTokens: fc.integer({ min: 40, max: 300 }) }),
    );
    const turns = fc.array(fc.tuple(brokenScripts, budget), { minLength: 2, maxLength: 5 });
    const check = async (appends) => {
      const [id, history] = [await api.thread(), []];
      for (const [script, options] of appends) {
        const messages = render('anthropic', [...script, { role: 'user', items: [{ text: 'Next' }] }]);
        await api.append(id, { format: 'anthropic', messages });
        history.push(...messages);
        const stored = await api.send('POST', `/v1/threads/${id}/replay`, { format: 'bedrock', ...options });
        const posted = await api.send('POST', '/v1/replay', {
          format: 'anthropic',
          messages: history,
          replay: { format: 'bedrock', ...options },
        });
        expect(stored.body).toEqual(posted.body);
      }
    };
    await fc.assert(fc.asyncProperty(turns, check), {
      seed: Number(process.env.SEED ?? 1),
      numRuns: Number(process.env.RUNS ?? 30),
    });
  });
});

describe('compactions', () => {
  const compact = (id, throughSeq, summary = 'Summary') =>
    api.send('POST', `/v1/threads/${id}/compactions`, { throughSeq, summary });

  test('the newest replaces what it covers, and the originals stay', async () => {
    const id = await api.thread({ system: 'Prompt', ...chat(...range(3).flatMap(exchange)) });
    await compact(id, 5, 'First');
    await compact(id, 9, 'Second\0');
    expect(await sent(id, { supersede: 'all' })).toEqual([system('Prompt'), user('Second\0'), ...exchange(2)]);
    expect((await api.get(`/v1/threads/${id}/compactions`)).data.map(({ throughSeq }) => throughSeq)).toEqual([9, 5]);
    expect(await api.messages(id)).toHaveLength(13);
  });

  test('a cut may not part a call from its result, stored or still to come', async () => {
    const id = await api.thread(
      chat(user('Q'), assistant(null, call('a')), user('Meanwhile'), result('a', 'R'), assistant(null, call('b'))),
    );
    for (const [seq, nearestSafeSeq] of [
      [2, 1],
      [3, 4],
      [5, 4],
    ]) {
      expect((await compact(id, seq)).body).toMatchObject({ status: 409, code: 'unsafe_cutoff', nearestSafeSeq });
    }
    expect([(await compact(id, 6)).status, (await compact(id, 4, ' ')).status, (await compact(id, 4)).status]).toEqual([
      400, 400, 201,
    ]);
  });

  test('the plan gives a safe cut and the history up to it, last summary included', async () => {
    const id = await api.thread(chat(...range(4).flatMap(exchange)));
    await compact(id, 4);
    const plan = (keepTokens) => api.send('POST', `/v1/threads/${id}/compactions/plan`, { keepTokens });
    expect((await plan(60)).body).toMatchObject({
      throughSeq: 12,
      request: chat(user('Summary'), ...exchange(1), ...exchange(2)),
    });
    expect((await plan(0)).body.throughSeq).toBe(16);
    expect((await plan(10_000)).body.code).toBe('nothing_to_compact');
  });
});

test('dropping unpaired results keeps the rest of their message exactly, and a copy of what went', async () => {
  const kept = '{"type":"text","text":"Kept","n":12345678901234567891}';
  const lost = { type: 'tool_result', tool_use_id: 'lost', content: 'Secret' };
  const late = [assistant(null, call('a')), assistant('Spoke'), result('a', 'Late, but its call exists')];
  const id = await api.thread(
    chat(user('Q'), ...late, result('gone', 'R')),
    `{"format":"anthropic","messages":[{"role":"user","content":[${JSON.stringify(lost)},${kept}]}]}`,
  );
  const drop = async (dryRun) => (await api.post(`/v1/threads/${id}/drop-unpaired-tool-results`, { dryRun })).removed;
  const before = await sent(id);
  expect([await drop(true), await drop(false), await drop(false)]).toEqual([2, 2, 0]);
  expect((await api.send('GET', `/v1/threads/${id}/messages?afterSeq=4`)).text).toContain(
    `"message":{"role":"user","content":[${kept}]}}]`,
  );
  expect(await sent(id)).toEqual(before);
  expect((await api.get(`/v1/threads/${id}`)).messageCount).toBe(5);
  const [record] = (await api.get('/v1/audit-records')).data;
  expect(record.content.messages).toMatchObject([
    { seq: 5, removed: [result('gone', 'R')] },
    { seq: 6, removed: [lost] },
  ]);
});

test('a summary that was planned before a deletion is refused', async () => {
  const id = await api.thread(chat(...range(3).flatMap(exchange)));
  const { throughSeq, revision } = await api.post(`/v1/threads/${id}/compactions/plan`, { keepTokens: 0 });
  await api.ok('DELETE', `/v1/threads/${id}/messages/1`);
  const body = { throughSeq, summary: 'It began with Q0.', madeOnRevision: revision };
  expect((await api.refusal('POST', `/v1/threads/${id}/compactions`, body)).code).toBe('stale_summary');
  await api.post(`/v1/threads/${id}/compactions`, { ...body, summary: 'Anew', madeOnRevision: revision + 1 });
  expect(await sent(id)).toEqual([user('Anew')]);
});
