import { build } from 'esbuild';
import { newTeam } from '../support/api.js';
import { launchChromium } from './support/chromium.js';

async function inThePage(key) {
  const keep = new globalThis.client.Threadkeep({ url: globalThis.location.origin, key, timeoutMs: 30_000 });
  const document = { format: 'pdf', name: 'a', source: { bytes: new Uint8Array([0, 255, 7]) } };
  const messages = [{ role: 'user', content: [{ text: 'Q' }, { document }] }];
  const { threadId, request } = await keep.turn({ format: 'bedrock', messages });
  const reply = await keep.startReply('tab', { threadId });
  const chunks = async function* () {
    yield { choices: [{ index: 0, delta: { content: 'A' }, finish_reason: 'stop' }] };
  };
  const seen = [];
  for await (const chunk of reply.record(chunks)) seen.push(chunk.choices[0].delta.content);
  for await (const item of keep.follow(reply.streamId)) seen.push(item.status ?? item.type);
  return { bytes: [...request.messages[0].content[1].document.source.bytes], seen };
}

test('the client runs in a browser: bytes, a recorded reply, and its reader', async () => {
  const api = await newTeam();
  const bundle = await build({ entryPoints: ['threadkeep/client'], bundle: true, globalName: 'client', write: false });
  const browser = await launchChromium();
  try {
    const page = await browser.newPage();
    await page.goto(`${api.url}/health`);
    await page.evaluate(`${bundle.outputFiles[0].text}; globalThis.client = client`);
    expect(await page.evaluate(inThePage, api.key)).toEqual({ bytes: [0, 255, 7], seen: ['A', 'event', 'completed'] });
  } finally {
    await browser.close();
  }
});
