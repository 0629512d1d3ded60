// Loading, empty and error states.
import { isOutage } from '../api.js';
import { button, fill, h, type Child } from './dom.js';
import { Latest } from './latest.js';

const RETRY_MS = 3000;
const TYPING_PAUSE_MS = 250;

export const reasonOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

export const notice = (title: string, detail: string, ...more: Child[]): HTMLElement =>
  h('div.notice', {}, h('strong', {}, title), h('p', {}, detail), ...more);

export const loading = (): HTMLElement => h('p.loading', { role: 'status' }, 'Loading…');

export const failure = (title: string, detail: string, retry: () => unknown): HTMLElement =>
  Object.assign(notice(title, detail, button('Try again', retry)), { role: 'alert' });

/** Whether a task was started by a keystroke, after which more may come. */
export interface Cause {
  typing?: boolean;
}

type Task = (signal: AbortSignal) => Promise<void>;

/**
 * Loads what `element` shows, and keeps the old content meanwhile, dimmed. If the task fails, the reason takes its
 * place. After an outage it tries again by itself.
 */
export class Loader {
  private readonly tasks: Latest;
  private newest?: Promise<void>;

  constructor(
    private readonly element: HTMLElement,
    private readonly failureTitle: string,
    signal: AbortSignal,
  ) {
    this.tasks = new Latest(signal);
  }

  run(task: Task, { typing }: Cause = {}): Promise<void> {
    return (this.newest = this.attempt(task, this.tasks.next(), typing));
  }

  /** Waits until no task is under way. */
  async settled(): Promise<void> {
    for (let awaited; awaited !== this.newest;) await (awaited = this.newest);
  }

  private async attempt(task: Task, signal: AbortSignal, typing?: boolean): Promise<void> {
    if (!this.element.hasChildNodes()) fill(this.element, loading());
    this.element.ariaBusy = 'true';
    try {
      if (typing) await new Promise((resolve) => setTimeout(resolve, TYPING_PAUSE_MS));
      signal.throwIfAborted();
      await task(signal);
    } catch (error) {
      if (signal.aborted) return;
      const retry = () => void (signal.aborted || this.run(task));
      fill(this.element, failure(this.failureTitle, reasonOf(error), retry));
      if (isOutage(error)) setTimeout(retry, RETRY_MS);
    }
    if (!signal.aborted) this.element.ariaBusy = null;
  }
}

/** An element that shows what `read` gives, once it has come. */
export function loaded(failureTitle: string, view: AbortSignal, read: (signal: AbortSignal) => Promise<Child>) {
  const element = h('div');
  void new Loader(element, failureTitle, view).run(async (signal) => fill(element, await read(signal)));
  return element;
}
