// The chat page of examples/chat, as a person uses it.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { newTeam } from '../support/api.js';
import { launchChromium } from './support/chromium.js';

let api, server, browser, page, url;
const errors = [];
beforeAll(async () => {
  api = await newTeam();
  const env = { THREADKEEP_URL: api.url, THREADKEEP_KEY: api.key, CHAT_PORT: '0' };
  server = spawn(process.execPath, ['examples/chat/server.js'], { env, stdio: ['ignore', 'pipe', 'inherit'] });
  [url] = /http\S+/.exec((await once(server.stdout, 'data'))[0]);
  browser = await launchChromium();
});
afterAll(async () => {
  server?.kill();
  await browser?.close();
});
beforeEach(async () => {
  page = await browser.newPage();
  page.on('pageerror', (error) => errors.push(error));
  await page.goto(url);
});
afterEach(async () => {
  expect([...errors, await page.getByRole('alert').textContent()]).toEqual(['']);
  await page.close();
});

const idle = () => page.locator('form button:enabled').waitFor();
const item = (index) => page.getByRole('listitem').nth(index);
const threadId = () => new URL(page.url()).hash.slice(1);

async function said() {
  await idle();
  return page.locator('li p').allTextContents();
}

async function send(words) {
  await idle();
  await page.getByLabel('Message').fill(words);
  await page.getByRole('button', { name: 'Send' }).click();
}

const press = (index, name) => item(index).getByRole('button', { name }).click();
const answerTo = (words) => expect.stringMatching(new RegExp(`^Answer \\d+, to “${words}”: [^:]* tea\\.$`));

test('a reload in the middle of a reply resumes it, and the next turn stores only what is new', async () => {
  await send('<b>Q1</b>');
  await item(1).getByText('Answer').waitFor();
  const resumed = page.waitForResponse(/stream$/);
  await page.reload();
  expect((await resumed).status()).toBe(200);
  expect(await said()).toEqual(['<b>Q1</b>', answerTo('<b>Q1</b>')]);
  await send('Q2');
  const chat = await said();
  await page.reload();
  expect(await said()).toEqual(chat);
  expect(await api.get(`/v1/threads/${threadId()}`)).toMatchObject({ lastSeq: 4, messageCount: 4 });
  expect((await api.get(`/v1/threads/${threadId()}/ui-messages`)).seqs).toEqual([1, 2, 3, 4]);
});

test('an edit and a regenerated reply get arrows, and each version keeps its thumb', async () => {
  const thumb = () => item(1).getByRole('button', { name: 'Bad answer' }).getAttribute('aria-pressed');
  await send('Q');
  const first = await said();
  await press(1, 'Bad answer');
  await press(1, 'Regenerate');
  const second = await said();
  expect(second).toEqual(['Q', answerTo('Q')]);
  expect(second).not.toEqual(first);
  expect([await item(1).locator('span').textContent(), await thumb()]).toEqual(['2/2', 'false']);

  await press(0, 'Edit');
  await send('Q, and more');
  expect(await said()).toEqual(['Q, and more', answerTo('Q, and more')]);
  await press(0, 'Previous version');
  expect(await said()).toEqual(second);
  await press(1, 'Previous version');
  await idle();
  await page.reload();
  expect(await said()).toEqual(first);
  expect([await page.locator('li span').allTextContents(), await thumb()]).toEqual([['1/2', '1/2'], 'true']);
  expect(await api.get(`/v1/threads/${threadId()}`)).toMatchObject({ lastSeq: 5, messageCount: 2 });
});

test("the server's glue is under 30 lines", () => {
  const lines = fs.readFileSync('examples/chat/routes.js', 'utf8').split('\n');
  expect(lines.filter((line) => /^\s*[^\s/]/.test(line)).length).toBeLessThan(30);
});
