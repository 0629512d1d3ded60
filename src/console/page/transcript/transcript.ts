import type { Repair } from '../answers.js';
import { isMissing, type Api } from '../api.js';
import { button, enable, h } from '../lib/dom.js';
import { redraw } from '../lib/kept.js';
import { Loader } from '../lib/states.js';
import { clip } from '../lib/words.js';
import { currentRoute, go, hrefOf, messageHref } from '../route.js';
import { Rows, type Wanted } from './rows.js';
import { Scroller } from './scroller.js';
import { LineReader, type Bounds, type Stretch } from './stretch.js';

/** Pages through the line of a thread that holds the message in the address. */
export class Transcript {
  readonly element: HTMLElement;
  private readonly remark = h('p.remark', { role: 'status' });
  private readonly list = h('div');
  private readonly scroller = new Scroller(this.list);
  private readonly back = [
    button('First', () => this.turn({ afterSeq: 0 }, 'start')),
    button('Earlier', () => this.turn({ beforeSeq: this.stretch?.messages[0]?.seq }, 'end')),
  ];
  private readonly on = [
    button('Later', () => this.turn({ afterSeq: this.stretch?.messages.at(-1)?.seq }, 'start')),
    button('Latest', () => this.turn({}, 'end')),
  ];
  private readonly jump = h('input', { type: 'number', min: '1', required: true, ariaLabel: 'Go to message' });
  private readonly pager = h(
    'form.pager',
    { hidden: true, ariaLabel: 'Pages of the transcript' },
    ...this.back,
    this.jump,
    ...this.on,
  );
  private readonly rows: Rows;
  private readonly loader: Loader;
  private wanted: Wanted = { sought: '' };
  private stretch?: Stretch;

  constructor(
    private readonly api: Api,
    private readonly id: string,
    signal: AbortSignal,
  ) {
    this.rows = new Rows(this.list, { api, threadId: id, signal });
    this.loader = new Loader(this.list, 'The transcript cannot be read', signal);
    this.element = h('div.pages', {}, this.remark, this.scroller.element, this.pager);
    this.pager.onsubmit = (event) => {
      event.preventDefault();
      go(messageHref(id, this.jump.valueAsNumber));
      this.jump.value = '';
      this.scroller.element.focus();
    };
  }

  /** Goes to the message in the address, or without one to the newest. */
  follow(): void {
    const { seq: text = '', q = '' } = currentRoute();
    const seq = /^[1-9]\d{0,8}$/.test(text) ? Number(text) : undefined;
    this.wanted = { seq, sought: q };
    this.load(this.rows.find(seq) ? this.boundsOnScreen() : { around: seq }, () => {
      const row = this.rows.find(seq);
      if (row) this.scroller.reveal(row);
      else this.scroller.moveTo('end');
    });
  }

  /** After the thread has changed. The page follows new messages only if the reader is at its end. */
  async reload(): Promise<void> {
    await this.loader.settled();
    this.load(!this.stretch?.hasLater && this.scroller.followsEnd ? {} : this.boundsOnScreen());
  }

  annotate(repairs: Repair[]): void {
    this.scroller.during(() => this.rows.annotate(repairs));
  }

  private boundsOnScreen(): Bounds {
    const first = this.stretch?.hasEarlier && this.stretch.messages[0];
    return { afterSeq: first ? first.seq - 1 : 0 };
  }

  private turn(bounds: Bounds, edge: 'start' | 'end'): void {
    this.load(bounds, () => this.scroller.moveTo(edge));
  }

  private load(bounds: Bounds, then?: () => void): void {
    const { api, id, wanted } = this;
    void this.loader.run(async (signal) => {
      try {
        this.show(await new LineReader(api, id, wanted.seq, signal).read(bounds), !!wanted.seq);
      } catch (error) {
        if (!isMissing(error, 'message')) throw error;
        this.show(await new LineReader(api, id, undefined, signal).read({ ...bounds, around: undefined }), false);
      }
      then?.();
    });
  }

  private show(stretch: Stretch, foundWanted: boolean): void {
    const { messages, isBranch, hasEarlier, hasLater } = stretch;
    this.stretch = stretch;
    this.scroller.during(() => this.rows.show(stretch, this.wanted));
    for (const element of this.back) enable(element, hasEarlier);
    for (const element of this.on) enable(element, hasLater);
    this.jump.placeholder = `#${messages[0]?.seq}–${messages.at(-1)?.seq} · go to…`;
    this.pager.hidden = !hasEarlier && !hasLater;
    const missing = !foundWanted && currentRoute().seq;
    redraw(this.remark, [missing, isBranch], () => [
      missing && `There is no message #${clip(missing, 20)} in this thread. It may have been deleted.`,
      isBranch && 'This is a branch, which no replay sees. ',
      isBranch && h('a', { href: hrefOf({ thread: this.id }) }, 'Show the current line'),
    ]);
  }
}
