import type { Repair } from '../answers.js';
import type { Api } from '../api.js';
import { button, enable, fill, h } from '../lib/dom.js';
import { Loader, notice } from '../lib/states.js';
import { messageHref } from '../route.js';
import { Rows } from './rows.js';
import { fetchStretch, type Bounds, type Stretch } from './stretch.js';

/** How many messages stand in front of one that is jumped to. */
const LEAD_IN = 10;
const NEAR_END_PIXELS = 40;

/** Pages through a thread's messages. */
export class Transcript {
  readonly element: HTMLElement;
  private readonly list = h('div');
  private readonly scroller: HTMLElement;
  private readonly back = [
    button('First', () => this.load({ afterSeq: 0 }, () => this.scrollTo('start'))),
    button('Earlier', () => this.load({ beforeSeq: this.stretch?.messages[0]?.seq }, () => this.scrollTo('end'))),
  ];
  private readonly on = [
    button('Later', () => this.load({ afterSeq: this.stretch?.messages.at(-1)?.seq }, () => this.scrollTo('start'))),
    button('Latest', () => this.load({}, () => this.scrollTo('end'))),
  ];
  private readonly jump = h('input', {
    type: 'number',
    min: '1',
    max: '2147483647',
    required: true,
    ariaLabel: 'Go to message',
  });
  private readonly pager = h(
    'form.pager',
    { hidden: true, ariaLabel: 'Pages of the transcript' },
    ...this.back,
    this.jump,
    ...this.on,
  );
  private readonly rows: Rows;
  private readonly loader: Loader;
  private loading?: Promise<void>;
  private stretch?: Stretch;

  /** `running` stands after the newest message. */
  constructor(
    private readonly api: Api,
    private readonly id: string,
    running: HTMLElement,
    signal: AbortSignal,
  ) {
    this.rows = new Rows(api, id, signal);
    this.loader = new Loader(this.list, 'The transcript cannot be read', signal);
    this.scroller = h('div.messages', { tabIndex: 0, role: 'group', ariaLabel: 'Messages' }, this.list, running);
    this.element = h('div.pages', {}, this.scroller, this.pager);
    this.pager.onsubmit = (event) => {
      event.preventDefault();
      location.hash = messageHref(id, this.jump.valueAsNumber);
      this.jump.value = '';
    };
  }

  /** Goes to a message, or without one to the newest. */
  show(seq?: number): void {
    if (!seq) return this.load({}, () => this.scrollTo('end'));
    if (!this.rows.reveal(seq))
      this.load({ afterSeq: Math.max(0, seq - 1 - LEAD_IN) }, () => this.rows.reveal(seq, 'nearest'));
  }

  /** After the thread has changed. The page follows new messages only if the reader is at its end. */
  async reload(): Promise<void> {
    await this.loading;
    if (!this.stretch?.hasLater && this.isAtEnd()) this.show();
    else this.load({ afterSeq: (this.stretch?.messages[0]?.seq ?? 1) - 1 });
  }

  annotate(repairs: Repair[]): void {
    const following = this.isAtEnd() && !this.rows.hasFocus();
    this.rows.annotate(repairs);
    if (following) this.scrollTo('end');
  }

  /** A reader at the end stays there, however much `change` adds. */
  async keepingToEnd<T>(change: () => Promise<T>): Promise<T> {
    await this.loading;
    const [wasAtEnd, top, page] = [this.isAtEnd(), this.scroller.scrollTop, this.stretch];
    const outcome = await change();
    if (wasAtEnd && this.scroller.scrollTop >= top && this.stretch === page) this.scrollTo('end');
    return outcome;
  }

  private load(bounds: Bounds, then?: () => void): void {
    this.loading = this.loader.run(async (signal) => {
      const stretch = await fetchStretch(this.api, this.id, bounds, signal);
      const { messages, hasEarlier, hasLater } = stretch;
      this.stretch = stretch;
      fill(this.list, ...this.rows.of(stretch), !messages.length && notice('No messages', 'This thread is empty.'));
      for (const element of this.back) enable(element, hasEarlier);
      for (const element of this.on) enable(element, hasLater);
      this.jump.placeholder = `#${messages[0]?.seq}–${messages.at(-1)?.seq} · go to…`;
      this.pager.hidden = !hasEarlier && !hasLater;
      then?.();
    });
  }

  private isAtEnd(): boolean {
    const { scrollHeight, scrollTop, clientHeight } = this.scroller;
    return scrollHeight - scrollTop - clientHeight < NEAR_END_PIXELS;
  }

  private scrollTo(edge: 'start' | 'end'): void {
    this.scroller.scrollTop = edge === 'end' ? this.scroller.scrollHeight : 0;
  }
}
