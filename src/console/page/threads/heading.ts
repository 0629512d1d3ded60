import type { Branch, Overview, Page, Thread } from '../answers.js';
import { threadPath, type Api, type Query } from '../api.js';
import { badge, facts, fill, fold, h } from '../lib/dom.js';
import { linesOf } from '../lib/json-lines.js';
import { jsonView } from '../lib/json-view.js';
import { redraw } from '../lib/kept.js';
import { metadataView } from '../lib/metadata.js';
import { Loader } from '../lib/states.js';
import { count, number } from '../lib/words.js';
import { hrefOf, messageHref } from '../route.js';
import { LinkList, threadLink, type Link } from './link-list.js';

const LINKS_AT_ONCE = 20;

/** What a thread is, with folds for what hangs off it. */
export class Heading {
  private readonly title = h('h1');
  private readonly about = h('div.row');
  private readonly metadata = h('div.row');
  private readonly tools = h('div.row');
  private readonly folds = h('div.row');
  readonly element = h('header.heading', { tabIndex: -1 }, this.title, this.about, this.metadata, this.folds);
  private readonly children: CountedFold;
  private readonly branches: CountedFold;

  constructor(
    private readonly api: Api,
    private readonly id: string,
    private readonly signal: AbortSignal,
  ) {
    this.children = countedFold('Child threads', () => this.links<Thread>('v1/threads', { parentId: id }, threadLink));
    this.branches = countedFold('Branches', () =>
      this.links<Branch>(`${threadPath(id)}/branches`, {}, (branch) => branchLink(id, branch)),
    );
  }

  show(thread: Overview): void {
    const { id, title, parentId, userId, model, messageCount, usage, metadata, onHold } = thread;
    const used = usage.totalTokens > 0 && `${count(usage.totalTokens, 'token')} used`;
    redraw(this.title, title, () => [title || id]);
    redraw(this.about, [parentId, userId, model, messageCount, used, onHold], () => [
      facts(h('code', {}, id), userId, model, count(messageCount, 'message'), used),
      onHold && badge('on hold: nothing in it can be erased', 'mend'),
      parentId && h('a', { href: hrefOf({ thread: parentId }) }, `Child of ${parentId}`),
    ]);
    redraw(this.metadata, metadata, () => metadataView(metadata));
    redraw(this.tools, thread.toolsHash, () => [countedFold('Tools', () => this.definitions())(thread.toolCount)]);
    fill(this.folds, this.tools, this.children(thread.childCount), this.branches(thread.branchCount));
  }

  private definitions(): HTMLElement {
    const element = h('div');
    void new Loader(element, 'They cannot be read', this.signal).run(async (signal) => {
      fill(element, jsonView(linesOf(await this.api.getText(`${threadPath(this.id)}/tools`, {}, signal))));
    });
    return element;
  }

  private links<T>(path: string, query: Query, linkOf: (item: T) => Link): HTMLElement {
    const list = new LinkList('They cannot be listed', this.signal);
    const fetch = async (cursor: string | undefined, signal: AbortSignal) => {
      const page = await this.api.get<Page<T>>(path, { ...query, cursor, limit: LINKS_AT_ONCE }, signal);
      return { ...page, data: page.data.map(linkOf) };
    };
    list.show({ fetch, nothing: () => 'None', live: true });
    return h('div', {}, list.results, list.pager);
  }
}

/** Gives its fold with the count on it, or nothing if that is 0. */
type CountedFold = (total: number) => HTMLElement | false;

function countedFold(label: string, content: () => HTMLElement): CountedFold {
  const counter = badge('');
  const element = fold('', [label, counter], content);
  return (total) => {
    counter.textContent = number(total);
    return total > 0 && element;
  };
}

const branchLink = (threadId: string, { afterSeq, firstSeq, messageCount, createdAt }: Branch): Link => ({
  href: messageHref(threadId, firstSeq),
  title: `#${firstSeq}, ${afterSeq ? `after #${afterSeq}` : 'from the start'}`,
  time: createdAt,
  details: [facts(count(messageCount, 'message'))],
});
