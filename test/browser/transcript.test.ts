import { newTeam } from '../support/api.js';
import { assistant, call, chat, range, result, user } from '../support/chat.js';
import { CLIPBOARD, copied, message, press, sees, settles, textsOf, useInspector } from './support/inspector.js';
import { brokenThread, longThread } from './support/threads.js';

const open = useInspector();
const elementCount = (page) => page.locator('*').count();

test('a call stands beside its result, thinking is folded, and compactions are marked', async () => {
  const api = await newTeam();
  const id = await brokenThread(api);
  await api.append(id, chat(result('nobody', 'Stray')));
  await api.post(`/v1/threads/${id}/compactions`, { throughSeq: 1, summary: 'Order 4417 is late.' });
  await api.post(`/v1/threads/${id}/compactions`, { throughSeq: 3, summary: 'It is held in Leeds.' });
  const page = await open(api, `#thread=${id}`);
  await sees(message(page, 2).locator('.result'), '"depot": "Leeds"');
  await sees(message(page, 7), 'orphan_result_dropped');
  const [left, right] = await Promise.all(
    ['.call', '.result'].map((half) => message(page, 2).locator(half).boundingBox()),
  );
  expect([right.y, right.x >= left.x + left.width]).toEqual([left.y, true]);
  await sees(message(page, 3), 'Result of track_parcel, shown in #2');
  await sees(message(page, 4), 'No result was stored');
  await sees(message(page, 7), 'no call');

  expect(await message(page, 2).textContent()).not.toContain('look it up first');
  await message(page, 2).locator('summary').click();
  await sees(message(page, 2), 'look it up first');
  await sees(page.locator('[aria-label="Message 1"] + .compaction'), 'replaced');
  await page.locator('[aria-label="Message 3"] + .compaction').getByText('summary in use').click();
  await sees(page.locator('.compaction'), 'It is held in Leeds.');
});

test('each repair shows at its message, for whichever target is chosen', async () => {
  const api = await newTeam();
  const id = await brokenThread(api);
  const page = await open(api, `#thread=${id}`, CLIPBOARD);
  await page.waitForURL(/format=openai-chat&model=gpt-5$/);
  const notes = () =>
    Promise.all(
      range(6).map((n) =>
        message(page, n + 1)
          .locator('.notes li')
          .allTextContents(),
      ),
    );
  for (const target of [
    { format: 'gemini', model: 'gemini-3-pro' },
    { format: 'bedrock', model: 'nova' },
  ]) {
    await page.getByLabel('Provider format').selectOption(target.format);
    await page.getByLabel('Model').fill(target.model);
    await page.keyboard.press('Enter');
    const { repairs, warnings, estimatedTokens, request } = await api.replay(id, target);
    const at = (seq) => repairs.filter((repair) => repair.seq === seq).map(({ code, detail }) => `${code} ${detail}`);
    expect(at(4)[0]).toMatch(/^result_added/);
    await page.locator('.report:not([aria-busy])').waitFor();
    await settles(
      notes,
      range(6).map((n) => at(n + 1)),
    );
    await settles(textsOf(page.locator('.figures dd').first()), [String(estimatedTokens)]);
    for (const { detail } of warnings) await sees(page.getByRole('list', { name: 'Warnings' }), detail);
    expect(JSON.parse(await copied(page))).toEqual(request);
    expect(page.url()).toContain(`format=${target.format}&model=${target.model}`);
  }
  await sees(page, 'Yet to be run: rebook.');
  await page.getByRole('list', { name: 'All repairs' }).getByRole('link', { name: '#5' }).first().click();
  await message(page, 5).and(page.locator(':focus')).waitFor();

  await page.getByLabel('Max tokens').fill('1');
  await page.keyboard.press('Enter');
  await sees(page.getByRole('alert'), 'do not fit the budget');
  expect((await notes()).flat()).toEqual([]);
});

test('big numbers and the order of keys survive showing and copying, also without navigator.clipboard', async () => {
  const api = await newTeam();
  const stored = '{"role":"user","content":"a \\" {[,: b","b":12345678901234567890,"1":[{},[],1.50]}';
  const id = await api.thread(`{"messages":[${stored}]}`);
  const page = await open(api, `#thread=${id}`, CLIPBOARD);
  await sees(page, 'This history needs no repair.');
  await press(message(page, 1), 'JSON');
  await sees(message(page, 1), '"b": 12345678901234567890,');
  await page.evaluate('navigator.clipboard.writeText = undefined');
  expect((await copied(page)).replace(/\n *|(?<=":) /g, '')).toBe(`{"messages":[${stored}]}`);
});

test('a thread of 10,000 messages can be walked with a document of bounded size', async () => {
  const api = await newTeam();
  const page = await open(api, `#thread=${await longThread(api, 10_000)}&format=gemini`);
  const shows = async (first, last) => {
    const ends = async () => (await page.locator('.message > .seq').allTextContents()).filter((_, n) => n % 99 === 0);
    await settles(ends, [`#${first}`, `#${last}`]);
    expect(await elementCount(page)).toBeLessThan(4000);
  };
  const pager = page.getByRole('form', { name: 'Pages of the transcript' });
  await sees(page, '1–8 of 2,500');
  await shows(9901, 10_000);
  expect((await message(page, 10_000).boundingBox()).y).toBeLessThan(800);
  for (const [name, first] of [
    ['Earlier', 9801],
    ['First', 1],
    ['Later', 101],
    ['Latest', 9901],
  ]) {
    await press(pager, name);
    await shows(first, first + 99);
  }
  await page.getByLabel('Go to message').fill('5001');
  await page.keyboard.press('Enter');
  await shows(4991, 5090);
  await sees(message(page, 5002), 'signature_added');
  // These two have their other halves on the pages beside this one.
  await sees(message(page, 4991).locator('.result'), '"parcel": 1247');
  await message(page, 5090).getByRole('link', { name: '#5091' }).click();
  await sees(message(page, 5090), '"depot": "Leeds"');

  await page.locator('.report').getByRole('button', { name: 'Last' }).last().click();
  await sees(page.locator('.report .json'), 'Parcel 2499 is in Leeds');
});

test('a huge message is shown a piece at a time', async () => {
  const api = await newTeam();
  const calls = range(2000).map((n) => call(`c${n}`));
  const id = await api.thread(chat(user('word '.repeat(400_000)), assistant(null, ...calls)));
  const page = await open(api, `#thread=${id}`);
  await sees(message(page, 2), /1–5 of 2,0\d\d/);
  expect(await elementCount(page)).toBeLessThan(4000);
  expect((await page.locator('body').textContent()).length).toBeLessThan(50_000);
  await press(page, 'Show more (1,998,000 characters left)');
  await sees(page, 'Show more (1,898,000 characters left)');
});

test('long strings, titles and metadata can be read whole', async () => {
  const api = await newTeam();
  const title = `${'A long title '.repeat(14)}ends`;
  const note = `${'n'.repeat(3000)}LAST`;
  const fields = `"title":"${title}","autoTitle":false,"metadata":{"id":12345678901234567890,"note":"${note}"}`;
  await api.ok('PUT', '/v1/threads/long', `{${fields}}`);
  await api.append('long', chat(user(`${'word '.repeat(500)}THE END`)));
  const page = await open(api, '#thread=long');
  await press(message(page, 1), 'JSON');
  await sees(page, 'id=12345678901234567890');
  await page.getByText('All metadata').click();
  for (const [view, end] of [
    ['.report', 'THE END"'],
    ['.stored', 'THE END"'],
    ['.heading', 'LAST"'],
  ]) {
    await page.locator(`${view} .json`).getByRole('button', { name: 'Show more' }).click();
    await sees(page.locator(`${view} .json`), end);
  }
  const heading = page.getByRole('heading', { name: title });
  expect(await heading.evaluate((element) => element.scrollWidth - element.clientWidth)).toBe(0);
});

test('a new message leaves the request’s page, the focus and what was unfolded as they are', async () => {
  const api = await newTeam();
  const id = await longThread(api, 200);
  const page = await open(api, `#thread=${id}`);
  const report = page.getByRole('group', { name: 'Outcome' });
  await press(report, 'Next');
  await sees(report, '301–600 of');
  const tokens = await report.locator('dd').first().textContent();
  await api.append(id, chat(user('One more thing')));
  await message(page, 201).waitFor();
  await report.locator('dd').first().filter({ hasNotText: tokens }).waitFor();
  await sees(report, '301–600 of');
  expect(await page.locator(':focus').textContent()).toBe('Next');
  const { y, height } = await message(page, 201).boundingBox();
  expect(y + height).toBeLessThan(850);
});
