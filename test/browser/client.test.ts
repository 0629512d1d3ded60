import { build } from 'esbuild';
import { newTeam } from '../support/api.js';
import { PNG } from '../support/tiny-files.js';
import { launchChromium } from './support/chromium.js';

async function inThePage({ key, bytes }) {
  const keep = new globalThis.client.Threadkeep({ url: globalThis.location.origin, key, timeoutMs: 30_000 });
  const image = { format: 'png', source: { bytes: new Uint8Array(bytes) } };
  const messages = [{ role: 'user', content: [{ text: 'Q' }, { image }] }];
  const { threadId, request } = await keep.turn({ format: 'bedrock', messages });
  const reply = await keep.startReply('tab', { threadId });
  const chunks = async function* () {
    yield { choices: [{ index: 0, delta: { content: 'A' }, finish_reason: 'stop' }] };
  };
  const seen = [];
  for await (const chunk of reply.record(chunks)) seen.push(chunk.choices[0].delta.content);
  for await (const item of keep.follow(reply.streamId)) seen.push(item.status ?? item.type);
  return { bytes: [...request.messages[0].content[1].image.source.bytes], seen };
}

test('the client runs in a browser: bytes, a recorded reply, and its reader', async () => {
  const api = await newTeam();
  const bundle = await build({ entryPoints: ['threadkeep/client'], bundle: true, globalName: 'client', write: false });
  const browser = await launchChromium();
  try {
    const page = await browser.newPage();
    await page.goto(`${api.url}/health`);
    await page.evaluate(`${bundle.outputFiles[0].text}; globalThis.client = client`);
    const bytes = [...Buffer.from(PNG, 'base64')];
    expect(await page.evaluate(inThePage, { key: api.key, bytes })).toEqual({
      bytes,
      seen: ['A', 'event', 'completed'],
    });
  } finally {
    await browser.close();
  }
});
