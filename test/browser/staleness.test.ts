// What is on screen is true, or the page says that it is not.
import { newTeam } from '../support/api.js';
import { assistant, call, chat, range, result, system, user } from '../support/chat.js';
import { CLIPBOARD, copied, message, omissions, press, sees, settles, useInspector } from './support/inspector.js';
import { proxyFor } from './support/proxy.js';
import { brokenThread, longThread } from './support/threads.js';

const open = useInspector();

test('Copy request gives the request for what was just typed, or nothing if that is refused', async () => {
  const api = await newTeam();
  const id = await longThread(api, 40);
  const page = await open(api, `#thread=${id}&format=gemini`, CLIPBOARD);
  await sees(page, 'Estimated tokens');
  const options = { format: 'gemini' };
  for (const [label, change] of [
    ['Model', { model: 'gemini-2.0-flash' }],
    ['Max tokens', { maxTokens: 200 }],
  ]) {
    const before = await api.replay(id, options);
    const { request } = await api.replay(id, Object.assign(options, change));
    expect(request).not.toEqual(before.request);
    await page.getByLabel(label).fill(String(Object.values(change)[0]));
    expect(JSON.parse(await copied(page))).toEqual(request);
  }
  await page.getByLabel('Max tokens').fill('8k');
  await press(page, 'Copy request');
  await sees(page, 'There is no request to copy');
  await sees(page.getByRole('alert'), 'maxTokens must be a whole number');
});

test('messages that are not sent are marked, and they are just those that the request lacks', async () => {
  const api = await newTeam();
  const steps = range(3).flatMap((n) => [assistant(`S${n}`, call(`c${n}`)), result(`c${n}`, `R${n}`)]);
  const id = await api.thread(
    { system: 'Old', ...chat(system('Note'), user('Q1'), assistant('A1')) },
    { system: 'New', ...chat(user('Q2'), assistant('A2'), result('lost', 'Stray'), user('Q3'), ...steps) },
  );
  await api.post(`/v1/threads/${id}/compactions`, { throughSeq: 4, summary: 'Earlier' });
  const page = await open(api, `#thread=${id}`, CLIPBOARD);
  const always = { 1: 'a later prompt replaced it', 3: 'compacted', 4: 'compacted' };
  await settles(omissions(page), { ...always, 8: 'repairs left nothing of it' });

  await page.getByText('More options').click();
  await page.getByLabel('Max messages').fill('5');
  const outside = [6, 7, 8, 10, 11, 12, 13].map((seq) => [seq, 'outside the window']);
  await settles(omissions(page), { ...always, ...Object.fromEntries(outside) });
  const sent = JSON.parse(await copied(page)).messages.map(({ content }) => content);
  expect(sent).toEqual(['New', 'Note', 'Earlier', 'Q3', 'S2', 'R2']);
});

test('a message or thread that is gone is said to be, and nothing stands in for it', async () => {
  const api = await newTeam();
  const id = await brokenThread(api);
  await api.ok('DELETE', `/v1/threads/${id}/messages/5`);
  const page = await open(api, `#thread=${id}&seq=5`);
  const highlighted = () => page.locator('.message[aria-current]').count();
  for (const seq of ['5', '99999999999', 'x']) {
    await page.goto(`${api.url}/console#thread=${id}&seq=${seq}`);
    await sees(page, `There is no message #${seq} in this thread`);
    expect(await highlighted()).toBe(0);
  }
  await message(page, 6).getByRole('link', { name: '#6' }).click();
  await settles(highlighted, 1);
  expect(await page.getByText('There is no message').count()).toBe(0);
  await api.ok('DELETE', `/v1/threads/${id}/messages/6`);
  await sees(page, 'There is no message #6');

  await api.ok('DELETE', `/v1/threads/${id}`);
  await sees(page.getByRole('alert'), 'It has been deleted.');
  await sees(page, 'No threads yet');
  expect(await page.content()).not.toMatch(/Copy request|Late parcel|Leeds/);
});

test('a service that hangs or is down is reported, and every report clears when it is back', async () => {
  const api = await newTeam();
  const id = await brokenThread(api);
  const proxy = await proxyFor(api);
  try {
    const page = await open(proxy.api, `#thread=${id}`);
    await sees(page, 'Estimated tokens');
    proxy.state = 'hung';
    await sees(page.getByRole('banner'), 'Not up to date. The server does not answer.');
    proxy.recover();
    proxy.state = 'down';
    await page.getByLabel('Model').fill('gpt-4o');
    await page.getByLabel('User').fill('user-17');
    await press(message(page, 1), 'JSON');
    for (const title of ['No replay', 'Threads cannot be listed', 'The message cannot be read'])
      await sees(page, title);
    proxy.recover();
    await settles(() => page.getByRole('alert').count(), 0);
    await sees(page, 'Estimated tokens');
    await sees(page.locator('.results'), 'Late parcel');
  } finally {
    proxy.close();
  }
});
