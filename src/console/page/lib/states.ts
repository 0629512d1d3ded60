// Loading, empty and error states.
import { button, fill, h, type Child } from './dom.js';
import { Latest } from './latest.js';

export const reasonOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

export const notice = (title: string, detail: string, ...more: Child[]): HTMLElement =>
  h('div.notice', {}, h('strong', {}, title), h('p', {}, detail), ...more);

export const loading = (): HTMLElement => h('p.loading', { role: 'status' }, 'Loading…');

/** Loads what `element` shows. It keeps the old content meanwhile, and offers another try if the task fails. */
export class Loader {
  private readonly tasks: Latest;

  constructor(
    private readonly element: HTMLElement,
    private readonly failureTitle: string,
    signal: AbortSignal,
  ) {
    this.tasks = new Latest(signal);
  }

  async run(task: (signal: AbortSignal) => Promise<void>): Promise<void> {
    const signal = this.tasks.next();
    if (!this.element.hasChildNodes()) fill(this.element, loading());
    this.element.ariaBusy = 'true';
    try {
      await task(signal);
    } catch (error) {
      if (signal.aborted) return;
      const retry = button('Try again', () => this.run(task));
      fill(this.element, Object.assign(notice(this.failureTitle, reasonOf(error), retry), { role: 'alert' }));
    }
    if (!signal.aborted) this.element.ariaBusy = null;
  }
}
