import type { Overview } from '../answers.js';
import type { Api } from '../api.js';
import { badge, facts, h } from '../lib/dom.js';
import { redraw } from '../lib/kept.js';
import { metadataView } from '../lib/metadata.js';
import { count } from '../lib/words.js';
import { hrefOf } from '../route.js';
import { Folds } from './folds.js';

/** What a thread is, with folds for what hangs off it. */
export class Heading {
  readonly element: HTMLElement;
  private readonly title = h('h1');
  private readonly about = h('div.row');
  private readonly metadata = h('div.row');
  private readonly folds: Folds;

  constructor(api: Api, id: string, signal: AbortSignal) {
    this.folds = new Folds(api, id, signal);
    this.element = h('header.heading', { tabIndex: -1 }, this.title, this.about, this.metadata, this.folds.element);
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
    this.folds.show(thread);
  }
}
