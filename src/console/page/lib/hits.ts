// Finds a search's words in a text as the service does: whole words, whatever their case and accents.
import { h, type Child } from './dom.js';

const MOST_MARKS = 200;

/** Scripts that leave no space between words. A search finds any stretch of them. */
const UNSPACED = String.raw`[\p{scx=Han}\p{scx=Hira}\p{scx=Kana}\p{sc=Hang}\p{sc=Thai}\p{sc=Laoo}\p{sc=Khmr}\p{sc=Mymr}]`;
const LETTER = String.raw`[\p{L}\p{N}\p{M}]`;
const STRETCH = new RegExp(`[${LETTER}&&${UNSPACED}]+`, 'gv');
const WORD = new RegExp(`[${LETTER}--${UNSPACED}]+`, 'gv');
const ALIKE = new Intl.Collator('en', { sensitivity: 'base' });

function* hitsIn(text: string, sought: string): Generator<RegExpExecArray, undefined> {
  if (!sought) return;
  const stretches = sought.match(STRETCH) ?? [];
  const wanted = [...stretches, ...(sought.match(WORD) ?? [])];
  for (const hit of text.matchAll(new RegExp([...stretches, WORD.source].join('|'), 'gv'))) {
    if (wanted.some((word) => ALIKE.compare(word, hit[0]) === 0)) yield hit;
  }
}

export const firstHit = (text: string, sought: string): number | undefined => hitsIn(text, sought).next().value?.index;

/** `text`, with the `sought` words in `mark` elements. */
export function marked(text: string, sought: string): Child[] {
  let end = 0;
  const pieces = [...hitsIn(text, sought)].slice(0, MOST_MARKS).flatMap(({ 0: word, index }) => {
    const before = text.slice(end, index);
    end = index + word.length;
    return [before, h('mark', {}, word)];
  });
  return [...pieces, text.slice(end)];
}
