import { newTeam } from '../support/api.js';
import { assistant, chat, range, user } from '../support/chat.js';
import { message, press, sees, settles, textsOf, useInspector } from './support/inspector.js';
import { brokenThread } from './support/threads.js';

/* global getComputedStyle */
const open = useInspector();
const titles = (page) => textsOf(page.locator('.results a strong'));

test('the list is filtered by user and metadata, and searched by words or id', async () => {
  const api = await newTeam();
  const start = (threadId, userId, metadata, ...messages) =>
    api.post('/v1/turns', { threadId, thread: { userId, metadata }, messages });
  await start('t/1', 'ann', { plan: 'pro', seats: 5 }, user('Lamp'), assistant('A refund is due.'));
  await start('t/2', 'ann', { plan: 'free' }, user('Desk'));
  await start('t/3', 'bob', { plan: 'pro' }, user('Refund'));
  const page = await open(api);
  await settles(titles(page), ['Refund', 'Desk', 'Lamp']);
  await page.getByLabel('Metadata').fill('plan');
  await sees(page, 'Write metadata as key=value');
  await page.getByLabel('Metadata').fill('plan=pro');
  await settles(titles(page), ['Refund', 'Lamp']);
  await page.getByLabel('Metadata').fill('plan=pro, seats=5');
  await settles(titles(page), ['Lamp']);
  await page.getByRole('searchbox').fill('t/2');
  await settles(titles(page), ['Desk']);
  await page.getByRole('searchbox').fill('unheard');
  await page.keyboard.press('Enter');
  await sees(page, 'Nothing matches');

  await page.getByRole('searchbox').fill('refund');
  await settles(titles(page), ['Refund', 'Lamp']);
  await page.getByLabel('User').fill('ann');
  await settles(titles(page), ['Lamp']);
  await page.getByRole('link', { name: 'A refund is due' }).click();
  await message(page, 2).and(page.locator('[aria-current]:focus')).waitFor();
});

test('the list pages, and shows new threads when refreshed', async () => {
  const api = await newTeam();
  for (const n of range(52)) await api.post('/v1/threads', { title: `T${n}` });
  const page = await open(api);
  const newest = range(50).map((n) => `T${51 - n}`);
  await settles(titles(page), newest);
  await press(page, 'Next');
  await settles(titles(page), ['T1', 'T0']);
  await press(page, 'Previous');
  await settles(titles(page), newest);
  await api.post('/v1/threads', { title: 'New' });
  await press(page, 'Refresh');
  await settles(titles(page), ['New', ...newest.slice(0, -1)]);
});

test('a link opens a message and a target, and Back returns to it', async () => {
  const api = await newTeam();
  await api.thread(chat(user('Another')));
  const page = await open(api, `#thread=${await brokenThread(api)}&seq=4&format=bedrock&model=nova`);
  await message(page, 4).and(page.locator('[aria-current]')).waitFor();
  await page.getByRole('link', { name: 'Another' }).click();
  await sees(message(page, 1), 'Another');
  await page.goBack();
  await sees(page, 'tool_config_required');
  expect(await page.getByLabel('Model').inputValue()).toBe('nova');
  expect(await page.title()).toBe('Late parcel, crashed tool call · Threadkeep');
});

test('a thread that is slow, missing, empty or out of reach says so', async () => {
  const api = await newTeam();
  const page = await open(api, '#thread=late');
  await sees(page.getByRole('alert'), 'There is no such thread.');
  await api.ok('PUT', '/v1/threads/late', {});
  await press(page, 'Try again');
  await sees(page, 'This thread is empty.');
  await sees(page.getByRole('region', { name: 'Replay' }), 'holds no message that can be sent');

  let release;
  const held = new Promise((resolve) => (release = resolve));
  const id = await api.thread(chat(user('At last')));
  await page.route(`**/${id}/transcript?*`, (route) => held.then(() => route.continue()));
  await page.goto(`${api.url}/console#thread=${id}`);
  await sees(page.getByRole('main'), 'Loading…');
  release();
  await sees(message(page, 1), 'At last');

  await page.context().setOffline(true);
  await sees(page, 'Not up to date. The server cannot be reached.');
  await page.context().setOffline(false);
  await page.getByText('Not up to date').waitFor({ state: 'hidden' });
});

test('it works by keyboard alone, and the focus always shows', async () => {
  const api = await newTeam();
  await brokenThread(api);
  const page = await open(api);
  const keys = async (...names) => {
    for (const name of names) await page.keyboard.press(name);
  };
  await sees(page, 'Late parcel');
  await keys('/', 'ArrowDown', 'Enter');
  await message(page, 6).waitFor();
  await keys('j', 'j', 'j', 'k', 'Tab', 'Tab', 'Tab', 'Enter');
  await sees(message(page, 2), 'look it up first');
  await keys('r', 'g');
  await sees(message(page, 4), 'signature_added');
  await keys('Escape', 't');
  await page.locator('.messages:focus').waitFor();

  await keys('/');
  const reached = [];
  while (reached.at(-1) !== 'Copy request' && reached.length < 80) {
    await keys('Tab');
    const [name, outline] = await page
      .locator(':focus')
      .evaluate((element) => [element.textContent, getComputedStyle(element).outline]);
    expect([name, outline]).toEqual([name, expect.stringContaining('solid 2px')]);
    reached.push(name);
  }
  expect(reached).toEqual(expect.arrayContaining(['Refresh', '#6', 'JSON', 'Copy request']));
});

test('it follows the system’s colour scheme, and fits a narrow window', async () => {
  const api = await newTeam();
  const page = await open(api, `#thread=${await brokenThread(api)}`, { viewport: { width: 380, height: 700 } });
  await sees(page, 'Copy request');
  expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(380);
  const red = () => page.evaluate('Number(/\\d+/.exec(getComputedStyle(document.body).backgroundColor))');
  expect(await red()).toBeGreaterThan(230);
  await page.emulateMedia({ colorScheme: 'dark' });
  expect(await red()).toBeLessThan(40);
});
