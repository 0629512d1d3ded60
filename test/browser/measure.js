// Times the inspector on a thread of 10,000 messages. Run it after `npm run build`.
/* global document, location, requestAnimationFrame */
import { signIn } from './support/chromium.js';
import { withOwnService } from './support/own-service.js';
import { longThread } from './support/threads.js';

const RUNS = 9;

/** In the page: the milliseconds from going to `hash` until each selector has matched and been drawn. */
function timeTo([hash, ...selectors]) {
  const frame = () => new Promise(requestAnimationFrame);
  const start = performance.now();
  location.hash = hash;
  return Promise.all(
    selectors.map(async (selector) => {
      while (!document.querySelector(selector)) await frame();
      await frame();
      return performance.now() - start;
    }),
  );
}

await withOwnService(async (api, page) => {
  const thread = `thread=${await longThread(api, 10_000)}&format=gemini`;
  await signIn(page, api);
  const runs = [];
  for (let run = 0; run < RUNS; run++) {
    await page.evaluate(timeTo, ['', 'main > .notice']);
    const opening = await page.evaluate(timeTo, [thread, '[aria-label="Message 10000"]', '.report .json']);
    const jump = await page.evaluate(timeTo, [`${thread}&seq=5000`, '[aria-label="Message 5000"]']);
    runs.push([...opening, ...jump, await page.locator('*').count()]);
  }
  ['transcript (ms)', 'replay (ms)', 'jump (ms)', 'elements'].forEach((name, column) => {
    const sorted = runs.map((run) => Math.round(run[column])).sort((a, b) => a - b);
    console.log(`${name}: median ${sorted[RUNS >> 1]}, from ${sorted[0]} to ${sorted.at(-1)}`);
  });
});
