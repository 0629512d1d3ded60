import { h } from '../lib/dom.js';

const NEAR_END_PIXELS = 40;

/** Scrolls the messages. A reader at their end stays there, whatever grows or shrinks; any other stays put. */
export class Scroller {
  readonly element: HTMLElement;
  private following = false;
  /** Where the page itself last scrolled to. */
  private placed = 0;

  constructor(content: HTMLElement) {
    this.element = h('div.messages', { tabIndex: 0, role: 'group', ariaLabel: 'Messages' }, content);
    this.element.onscroll = () => this.noteScrolling();
    const observer = new ResizeObserver(() => void (this.followsEnd && this.moveTo('end')));
    for (const element of [this.element, content]) observer.observe(element);
    // Whoever unfolds something wants to read it, and not the end.
    this.element.onclick = ({ target }) => {
      if ((target as Element).closest('summary, button')) this.following = false;
    };
  }

  get followsEnd(): boolean {
    this.noteScrolling();
    return this.following;
  }

  /** Rows that leave at the top move the scroll position, which must not pass for the reader's doing. */
  during(change: () => void): void {
    const wasAtEnd = this.followsEnd;
    change();
    if (wasAtEnd) this.moveTo('end');
  }

  moveTo(edge: 'start' | 'end'): void {
    this.element.scrollTop = edge === 'end' ? this.element.scrollHeight : 0;
    [this.following, this.placed] = [edge === 'end', this.element.scrollTop];
  }

  reveal(row: HTMLElement): void {
    // The row may come late, when the reader has begun to type.
    if (!document.activeElement?.matches('input, select')) row.focus({ preventScroll: true });
    row.scrollIntoView({ block: 'start' });
    row.querySelector('mark')?.scrollIntoView({ block: 'nearest' });
    [this.following, this.placed] = [false, this.element.scrollTop];
  }

  private noteScrolling(): void {
    const { scrollHeight, scrollTop, clientHeight } = this.element;
    if (scrollTop === this.placed) return;
    [this.following, this.placed] = [scrollHeight - scrollTop - clientHeight < NEAR_END_PIXELS, scrollTop];
  }
}
