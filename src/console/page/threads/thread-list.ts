import type { Page, SearchHit, Thread } from '../answers.js';
import { isOutage, threadPath, type Api } from '../api.js';
import { step } from '../keyboard.js';
import { facts, h } from '../lib/dom.js';
import { marked } from '../lib/hits.js';
import { notice, type Cause } from '../lib/states.js';
import { messageHref } from '../route.js';
import { currentFilter, Filters, metadataQuery, type Filter } from './filters.js';
import { LinkList, threadLink, type Link, type Source } from './link-list.js';

const PAGE_SIZE = 50;

/** The side panel: threads by latest activity, or what a search found. */
export class ThreadList {
  readonly element: HTMLElement;
  private readonly filters = new Filters(() => this.follow({ typing: true }));
  private readonly links: LinkList;
  private shownFor?: string;

  constructor(
    private readonly api: Api,
    signal: AbortSignal,
  ) {
    this.links = new LinkList('Threads cannot be listed', signal);
    const { results, pager } = this.links;
    this.element = h('aside.threads', { ariaLabel: 'Threads', onkeydown }, this.filters.element, results, pager);
  }

  follow(cause?: Cause): void {
    const filter = currentFilter();
    this.filters.follow();
    this.links.markOpen();
    if (JSON.stringify(filter) === this.shownFor) return;
    this.shownFor = JSON.stringify(filter);
    this.links.show(filter.q ? search(this.api, filter) : latest(this.api, filter), cause);
  }
}

const latest = (api: Api, { user, metadata }: Filter): Source => ({
  live: true,
  async fetch(cursor, signal) {
    const query = { userId: user, ...metadataQuery(metadata), cursor, limit: PAGE_SIZE };
    const threads = await api.get<Page<Thread>>('v1/threads', query, signal);
    return { ...threads, data: threads.data.map(threadLink) };
  },
  nothing: () =>
    user || metadata
      ? notice('Nothing matches', 'Filters match exactly.')
      : notice('No threads yet', 'Store one with POST /v1/turns, or make a few with npm run seed.'),
});

/** It is not live, since each search is costly and stands in the access log. */
const search = (api: Api, { q, user }: Filter): Source => ({
  live: false,
  async fetch(cursor, signal) {
    const byId = cursor ? [] : await threadWithId(api, q, signal);
    const hits = await api.get<Page<SearchHit>>('v1/search', { q, userId: user, cursor, limit: PAGE_SIZE }, signal);
    return { ...hits, data: [...byId, ...hits.data.map((hit) => hitLink(hit, q))] };
  },
  nothing: () => notice('Nothing matches', 'Search finds whole words that people and models said.'),
});

async function threadWithId(api: Api, id: string, signal: AbortSignal): Promise<Link[]> {
  try {
    const thread = await api.get<Thread>(threadPath(id), {}, signal);
    // An address folds "." away, and so leads to another route.
    return thread.id === id ? [threadLink(thread)] : [];
  } catch (error) {
    if (isOutage(error)) throw error;
    // The words are seldom an id.
    return [];
  }
}

const hitLink = ({ threadId, title, seq, role, createdAt, snippet }: SearchHit, sought: string): Link => ({
  href: messageHref(threadId, seq),
  title: title || threadId,
  time: createdAt,
  details: [h('p', {}, ...marked(snippet, sought)), facts(`#${seq}`, role)],
});

function onkeydown(event: KeyboardEvent): void {
  if (event.key !== 'ArrowDown' && event.key !== 'ArrowUp') return;
  event.preventDefault();
  step('.threads input[type=search], .threads .results a', event.key === 'ArrowDown' ? 1 : -1);
}
