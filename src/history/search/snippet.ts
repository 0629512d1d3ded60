import { fold, isUnspaced, split, WORD } from './words.js';

const BEFORE = 60;
const LENGTH = 200;

/** Plain text around the first of `words` in `text`. */
export function snippetOf(text: string, words: readonly string[]): string {
  const found = firstMatch(text, words);
  let start = Math.max(0, found - BEFORE);
  let end = Math.min(text.length, start + LENGTH);
  // Cut at spaces where there are any.
  if (start > 0) start += text.slice(start, found).search(/\s/) + 1;
  const lastSpace = text.lastIndexOf(' ', end);
  if (end < text.length && lastSpace > found + BEFORE) end = lastSpace;
  const piece = text
    .slice(start, end)
    .replace(/^\p{Cs}|\p{Cs}$/gu, '')
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim();
  return `${start > 0 ? '…' : ''}${piece.toWellFormed()}${end < text.length ? '…' : ''}`;
}

function firstMatch(text: string, words: readonly string[]): number {
  const unspaced = words.filter(isUnspaced);
  for (const { 0: run, index } of text.matchAll(WORD)) {
    const folded = unspaced.length ? fold(run) : run;
    const offset = unspaced.map((word) => folded.indexOf(word)).find((at) => at >= 0);
    if (offset !== undefined) return index + Math.min(offset, run.length - 1);
    if (split(run).some((word) => words.includes(word))) return index;
  }
  return 0;
}
