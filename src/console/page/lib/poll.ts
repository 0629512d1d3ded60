import { h } from './dom.js';
import { reasonOf } from './states.js';

export const IDLE_MS = 3000;
const PATIENCE_MS = 5000;

/** Says that the page is out of date, for just as long as the last tick of some poll has failed. */
export const pollTrouble = h('p.problem', { role: 'alert' });

const failures = new Map<unknown, string>();

function report(poller: unknown, failure?: string): void {
  if (failure) failures.set(poller, failure);
  else failures.delete(poller);
  const [reason] = failures.values();
  const text = reason ? `Not up to date. ${reason}` : '';
  if (pollTrouble.textContent !== text) pollTrouble.textContent = pollTrouble.title = text;
}

/** Runs `tick` until `view` aborts, but not while the tab is hidden. A tick may return the pause before the next. */
export function poll(view: AbortSignal, tick: (signal: AbortSignal) => Promise<number | void>, firstPause = 0): void {
  async function turn() {
    if (view.aborted) return;
    let pause = IDLE_MS;
    try {
      if (!document.hidden) pause = (await tick(AbortSignal.any([view, AbortSignal.timeout(PATIENCE_MS)]))) ?? IDLE_MS;
      report(turn);
    } catch (error) {
      if (!view.aborted) report(turn, reasonOf(error));
    }
    setTimeout(() => void turn(), pause);
  }
  view.addEventListener('abort', () => report(turn));
  setTimeout(() => void turn(), firstPause);
}
