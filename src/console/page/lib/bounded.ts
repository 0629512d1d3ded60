// Whatever was stored, only so much of it is in the document at once.
import { button, enable, fill, h, type Child } from './dom.js';
import { firstHit, marked } from './hits.js';
import { Kept } from './kept.js';
import { clip, count, number } from './words.js';

const FIRST_CHARACTERS = 2000;
const MORE_CHARACTERS = 100_000;

/** A JSON string that holds a file or a signature, which nobody reads. */
const BASE64 = /^"(data:[^,]{0,100},)?[\w+/-]{1000}/;
const BASE64_CHARACTERS = 100;

/** Shows items in `list`, with buttons to turn the page if there are more than `size`. */
export class Pager<T> {
  private readonly element = h('div');
  private readonly place = h('span.quiet');
  private readonly back = [button('First', () => this.turn(0)), button('Previous', () => this.turnBy(-this.size))];
  private readonly on = [button('Next', () => this.turnBy(this.size)), button('Last', () => this.turn(Infinity))];
  private readonly controls = h('div.pager', {}, ...this.back, this.place, ...this.on);
  private readonly views = new Kept<Child>();
  private items: readonly T[] = [];
  private start = 0;

  constructor(
    private readonly list: HTMLElement,
    private readonly size: number,
    private readonly render: (item: T) => Child,
  ) {}

  /** New items leave the reader on the same page. */
  show(items: readonly T[], start = this.start): HTMLElement {
    this.items = items;
    this.turn(start);
    return this.element;
  }

  private turnBy(distance: number): void {
    this.turn(this.start + distance);
  }

  private turn(to: number): void {
    const { items, size, list } = this;
    const lastStart = Math.max(0, items.length - size);
    const start = (this.start = Math.max(0, Math.min(to, lastStart)));
    const shown = items.slice(start, start + size);
    fill(list, ...this.views.for(shown, (item, index) => [start + index, item], this.render));
    this.place.textContent = `${number(start + 1)}–${number(start + shown.length)} of ${number(items.length)}`;
    for (const element of this.back) enable(element, start > 0);
    for (const element of this.on) enable(element, start < lastStart);
    fill(this.element, lastStart > 0 && this.controls, items.length > 0 && list);
  }
}

/** Puts the start of `text` into `element`, with a button for more. It shows as far as the first of the `sought` words. */
export function longText(element: HTMLElement, text: string, sought = ''): HTMLElement {
  function show(length: number) {
    const rest = text.length - length;
    const more = () => {
      element.tabIndex = 0;
      show(length + MORE_CHARACTERS);
    };
    const moreButton = rest > 0 && button(`Show more (${count(rest, 'character')} left)`, more, 'plain.more');
    fill(element, ...marked(clip(text, length), sought), moreButton);
  }
  show(
    (BASE64.test(text) ? BASE64_CHARACTERS : FIRST_CHARACTERS) +
      (firstHit(text.slice(0, MORE_CHARACTERS), sought) ?? 0),
  );
  return element;
}
