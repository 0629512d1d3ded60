import { paged } from './bounded.js';
import { h } from './dom.js';
import type { Line } from './json-lines.js';
import { clip } from './words.js';

const LINES_AT_ONCE = 300;
const LINE_CHARACTERS = 2000;

export const jsonView = (lines: Line[]): HTMLElement => paged(h('div.json'), lines, LINES_AT_ONCE, lineView);

function lineView({ depth, key, value, comma }: Line): HTMLElement {
  const kind = value.startsWith('"') ? 'string' : /^[\w-]/.test(value) ? 'literal' : '';
  const element = h(
    'div',
    {},
    key && h('span.key', {}, `${clip(key, LINE_CHARACTERS)}: `),
    kind ? h(`span.${kind}`, {}, clip(value, LINE_CHARACTERS)) : value,
    comma && ',',
  );
  // A margin, and not spaces, so that a wrapped line keeps its indent.
  element.style.setProperty('--depth', String(depth));
  return element;
}
