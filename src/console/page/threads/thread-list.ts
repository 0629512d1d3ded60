import type { Page, SearchHit, Thread } from '../answers.js';
import { threadPath, type Api } from '../api.js';
import { step } from '../keyboard.js';
import { button, enable, facts, fill, h, type Child } from '../lib/dom.js';
import { Loader, notice } from '../lib/states.js';
import { ago, count } from '../lib/words.js';
import { currentRoute, hrefOf, messageHref } from '../route.js';
import { Filters } from './filters.js';

const PAGE_SIZE = 50;

/** The side panel: threads by latest activity, or what a search found. */
export class ThreadList {
  readonly element: HTMLElement;
  private readonly filters = new Filters(() => this.load([]));
  private readonly results = h('div.results');
  private readonly previous = button('Previous', () => this.load(this.cursors.slice(0, -1)));
  private readonly next = button('Next', () => this.load([...this.cursors, this.nextCursor ?? '']));
  private readonly loader: Loader;
  /** The cursors that led to this page. */
  private cursors: string[] = [];
  private nextCursor: string | null = null;

  constructor(
    private readonly api: Api,
    signal: AbortSignal,
  ) {
    this.loader = new Loader(this.results, 'Threads cannot be listed', signal);
    const pager = h(
      'div.pager',
      {},
      this.previous,
      button('Refresh', () => this.load(this.cursors), 'plain'),
      this.next,
    );
    this.element = h('aside.threads', { ariaLabel: 'Threads', onkeydown }, this.filters.element, this.results, pager);
    this.load([]);
  }

  markOpen(): void {
    const { thread, seq } = currentRoute();
    const hrefs = [hrefOf({ thread }), hrefOf({ thread, seq })];
    for (const link of this.results.querySelectorAll('a')) link.ariaCurrent = hrefs.includes(link.hash) ? 'true' : null;
  }

  private load(cursors: string[]): void {
    for (const element of [this.previous, this.next]) enable(element, false);
    void this.loader.run(async (signal) => {
      const { data, nextCursor } = await this.fetch(cursors.at(-1), signal);
      fill(this.results, data.length ? h('ul', {}, ...data) : this.nothing());
      this.results.scrollTop = 0;
      [this.cursors, this.nextCursor] = [cursors, nextCursor];
      enable(this.previous, cursors.length > 0);
      enable(this.next, nextCursor !== null);
      this.markOpen();
    });
  }

  private async fetch(cursor: string | undefined, signal: AbortSignal): Promise<Page<HTMLElement>> {
    const { words } = this.filters;
    const query = { ...this.filters.query(), cursor, limit: PAGE_SIZE };
    if (!words) {
      const threads = await this.api.get<Page<Thread>>('/v1/threads', query, signal);
      return { ...threads, data: threads.data.map(threadItem) };
    }
    // The words are seldom an id, so a refusal here is no failure.
    const byId = cursor ? undefined : await this.api.get<Thread>(threadPath(words), {}, signal).catch(() => undefined);
    const hits = await this.api.get<Page<SearchHit>>('/v1/search', query, signal);
    return { ...hits, data: [...(byId ? [threadItem(byId)] : []), ...hits.data.map(hitItem)] };
  }

  private nothing(): HTMLElement {
    return Object.values(this.filters.query()).some(Boolean)
      ? notice('Nothing matches', 'Search finds whole words that people and models said. Filters match exactly.')
      : notice('No threads yet', 'Store one with POST /v1/turns, or make a few with npm run seed.');
  }
}

function onkeydown(event: KeyboardEvent): void {
  if (event.key !== 'ArrowDown' && event.key !== 'ArrowUp') return;
  event.preventDefault();
  step('.threads input[type=search], .results a', event.key === 'ArrowDown' ? 1 : -1);
}

const item = (href: string, title: string, time: string, ...more: Child[]) =>
  h('li', {}, h('a', { href }, h('strong', {}, title), ago(time), ...more));

const threadItem = ({ id, title, updatedAt, messageCount, model, userId }: Thread) =>
  item(hrefOf({ thread: id }), title || id, updatedAt, facts(count(messageCount, 'message'), userId, model));

const hitItem = ({ threadId, title, seq, role, createdAt, snippet }: SearchHit) =>
  item(messageHref(threadId, seq), title || threadId, createdAt, h('p', {}, snippet), facts(`#${seq}`, role));
