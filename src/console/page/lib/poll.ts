import { reasonOf } from './states.js';

const IDLE_MS = 3000;

/**
 * Runs `tick` until `signal` aborts, but not while the tab is hidden. A tick may return the pause before the next.
 * `problem` says why the last one failed.
 */
export function poll(signal: AbortSignal, tick: () => Promise<number | void>, problem?: HTMLElement): void {
  async function turn() {
    if (signal.aborted) return;
    let pause = IDLE_MS;
    let trouble = '';
    try {
      if (!document.hidden) pause = (await tick()) ?? IDLE_MS;
    } catch (error) {
      trouble = `Not up to date. ${reasonOf(error)}`;
    }
    if (problem && problem.textContent !== trouble) problem.textContent = trouble;
    setTimeout(() => void turn(), pause);
  }
  void turn();
}
