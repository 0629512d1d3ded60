// Splits text into the words that search indexes. Doing it here makes search the same in every database locale.
import { textOf, type Readings } from '../../formats/message.js';

/** Only the start of a longer message is searchable. This keeps the index entry under PostgreSQL's 1 MB. */
const INDEXED_CHARS = 100_000;
const MAX_WORDS_CHARS = 300_000;
const MAX_WORD_LENGTH = 64;

export const WORD = /[\p{L}\p{N}\p{M}]+/gu;
/** Anything but ASCII, and the dashes and curly quotes that models like. */
const NEEDS_FOLDING = /[\u0080-\u200f\u2028-\uffff]/;
const ACCENTS = /[\u0300-\u036f\u0591-\u05c7\u064b-\u065f\ufe00-\ufe0f]/g;
const SPELT_OUT: Record<string, string> = { ß: 'ss', æ: 'ae', œ: 'oe', ø: 'o', ł: 'l', đ: 'd', ı: 'i', ς: 'σ' };

/** Scripts that leave no space between words; Korean joins particles to them. */
const UNSPACED = /([\p{scx=Han}\p{scx=Hira}\p{scx=Kana}\p{sc=Hang}\p{sc=Thai}\p{sc=Laoo}\p{sc=Khmr}\p{sc=Mymr}]+)/u;

export const isUnspaced = (word: string): boolean => UNSPACED.test(word);

export const fold = (text: string): string =>
  text
    .normalize('NFKD')
    .replace(ACCENTS, '')
    .normalize('NFC')
    .toLowerCase()
    .replace(/[ßæœøłđıς]/g, (letter) => SPELT_OUT[letter] ?? letter);

/** A run in a script without spaces becomes its overlapping pairs of characters, and then its last character. */
export function split(text: string, { lastCharacters = true } = {}): string[] {
  if (!NEEDS_FOLDING.test(text)) return text.toLowerCase().match(/[a-z0-9]{1,64}/g) ?? [];
  const runs = (fold(text).match(WORD) ?? []).flatMap((word) => word.split(UNSPACED)).filter(Boolean);
  return runs.flatMap((run) => {
    const characters = [...run];
    if (!isUnspaced(run)) return piecesOf(characters);
    const pairs = characters.map((character, index) => character + (characters[index + 1] ?? ''));
    return lastCharacters || pairs.length === 1 ? pairs : pairs.slice(0, -1);
  });
}

const piecesOf = (characters: string[]) =>
  Array.from({ length: Math.ceil(characters.length / MAX_WORD_LENGTH) }, (_, index) =>
    characters.slice(index * MAX_WORD_LENGTH, (index + 1) * MAX_WORD_LENGTH).join(''),
  );

/** What a person or a model said in a message; not tool calls, results, thinking or system text. */
export const saidIn = (readings: Readings): string =>
  textOf(readings.flatMap(({ role, parts }) => (role === 'user' || role === 'assistant' ? parts : []))).slice(
    0,
    INDEXED_CHARS,
  );

export function wordsOf(readings: Readings): string | null {
  const words = split(saidIn(readings)).join(' ');
  return (words.length > MAX_WORDS_CHARS ? words.slice(0, words.lastIndexOf(' ', MAX_WORDS_CHARS)) : words) || null;
}

/** Each indexed message also holds a word for its team, so that the index itself keeps teams apart. */
export const teamWord = (teamId: number): string => `#${teamId}`;

export const forTeam = (teamId: number, words: string | null): string | null => words && `${teamWord(teamId)} ${words}`;
