// Whatever was stored, only so much of it is in the document at once.
import { button, enable, fill, h, type Child } from './dom.js';
import { clip, count, number } from './words.js';

const FIRST_CHARACTERS = 2000;
const MORE_CHARACTERS = 100_000;

/** Shows `items` in `list`, with buttons to turn the page if there are more than `size`. */
export function paged<T>(
  list: HTMLElement,
  items: readonly T[],
  size: number,
  render: (item: T) => Child,
): HTMLElement {
  let start = 0;
  const lastStart = Math.max(0, items.length - size);
  const place = h('span.quiet');
  const back = [button('First', () => show(0)), button('Previous', () => show(Math.max(0, start - size)))];
  const on = [button('Next', () => show(Math.min(lastStart, start + size))), button('Last', () => show(lastStart))];

  function show(from: number) {
    start = from;
    const shown = items.slice(from, from + size);
    fill(list, ...shown.map(render));
    place.textContent = `${number(from + 1)}–${number(from + shown.length)} of ${number(items.length)}`;
    for (const element of back) enable(element, from > 0);
    for (const element of on) enable(element, from < lastStart);
  }

  show(0);
  return lastStart > 0 ? h('div', {}, h('div.pager', {}, ...back, place, ...on), list) : list;
}

/** The start of a long text, with a button for more. */
export function longText(text: string, kind: 'prose' | 'code' = 'prose', length = FIRST_CHARACTERS): HTMLElement {
  const element = h(`div.${kind}`, { tabIndex: -1 }, clip(text, length));
  if (text.length <= length) return element;
  const showMore = () => {
    const longer = longText(text, kind, length + MORE_CHARACTERS);
    element.replaceWith(longer);
    longer.focus({ preventScroll: true });
  };
  element.append(button(`Show more (${count(text.length - length, 'character')} left)`, showMore, 'plain'));
  return element;
}
