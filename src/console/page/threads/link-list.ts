import type { Page, Thread } from '../answers.js';
import { Cursors } from '../lib/cursors.js';
import { button, facts, fill, h, type Child } from '../lib/dom.js';
import { Kept, redraw } from '../lib/kept.js';
import { IDLE_MS, poll } from '../lib/poll.js';
import { Loader, type Cause } from '../lib/states.js';
import { ago, count } from '../lib/words.js';
import { currentRoute, hrefOf } from '../route.js';

export interface Link {
  href: string;
  title: string;
  time: string;
  details: Child[];
}

export interface Source {
  fetch: (cursor: string | undefined, signal: AbortSignal) => Promise<Page<Link>>;
  /** What stands for an empty list. */
  nothing: () => Child;
  /** It is read again every few seconds. */
  live: boolean;
}

export const threadLink = ({ id, title, updatedAt, messageCount, model, userId }: Thread): Link => ({
  href: hrefOf({ thread: id }),
  title: title || id,
  time: updatedAt,
  details: [facts(count(messageCount, 'message'), userId, model)],
});

/** Links to threads or messages, a page at a time. */
export class LinkList {
  readonly results = h('div.results', { tabIndex: -1 });
  private readonly cursors = new Cursors(() => this.load());
  readonly pager = h(
    'div.pager',
    {},
    this.cursors.previous,
    button('Refresh', () => this.load(), 'plain'),
    this.cursors.next,
  );
  private readonly list = h('ul');
  private readonly items = new Kept<HTMLElement>();
  private readonly loader: Loader;
  private source?: Source;

  constructor(failureTitle: string, signal: AbortSignal) {
    this.loader = new Loader(this.results, failureTitle, signal);
  }

  show(source: Source, cause?: Cause): void {
    this.source = source;
    this.cursors.rewind();
    this.load(cause);
  }

  markOpen(): void {
    const { thread, seq } = currentRoute();
    const hrefs = [hrefOf({ thread }), hrefOf({ thread, seq: Number(seq) })];
    for (const link of this.list.querySelectorAll('a')) link.ariaCurrent = hrefs.includes(link.hash) ? 'true' : null;
  }

  private load(cause?: Cause): void {
    const { source } = this;
    if (!source) return;
    void this.loader.run(async (signal) => {
      await this.read(source, signal);
      this.results.scrollTop = 0;
      if (source.live) poll(signal, (signal) => this.read(source, signal), IDLE_MS);
    }, cause);
  }

  private async read({ fetch, nothing }: Source, signal: AbortSignal): Promise<void> {
    const { data, nextCursor } = await fetch(this.cursors.current, signal);
    const items = this.items.for(
      data,
      ({ href }) => href,
      ({ href }) => h('li', {}, h('a', { href })),
    );
    data.forEach((link, index) => draw(items[index]?.firstChild as Element, link));
    fill(this.list, ...items);
    fill(this.results, data.length ? this.list : nothing());
    this.cursors.arrive(nextCursor);
    this.markOpen();
  }
}

function draw(anchor: Element, { title, time, details }: Link): void {
  const drawn = h('div', {}, h('strong', { title }, title), ago(time), ...details);
  redraw(anchor, drawn.outerHTML, () => [...drawn.children]);
}
