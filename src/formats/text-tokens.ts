// Estimates a text's tokens in one pass, from each character and the one before it. The costs were fitted to the
// o200k tokenizer on prose in many languages, code and data; scripts/measure-tokens.js shows what a change does.

/** For `a` to `z`, the letters that often follow it in English and in code. Tokens seldom break inside such a pair. */
const FOLLOWERS = `bcdgiklmnprstuvy aeijloruy aehiklortu adeiosu acdefglmnpqrstvwxy aefiortu ehirsu aeiortu
  abcdefglmnoprstv es e adefilostuy abeimops acdefgiopstuvy bcdfgklmnoprstuvw aeilmoprstuy u acdegikmnorstuy
  acehiopstuy acehioprstuwy abcdegilmnprst aei aehio pt nops e`.split(/\s+/);

/** Marks that JSON and code put side by side. */
const SYNTAX = /["'`(){}[\],;:.=>/]/;

function letterCost(previous: string, letter: string): number {
  if (/[\d\s]/.test(previous)) return 1;
  // A mark, as in `.length`, tends to join the word after it.
  if (!/[a-z]/i.test(previous)) return 0.35;
  const isCapital = /[A-Z]/.test(letter);
  if (isCapital && /[a-z]/.test(previous)) return 1;
  const isCommon = FOLLOWERS[previous.toLowerCase().charCodeAt(0) - 97]?.includes(letter.toLowerCase());
  if (isCommon) return isCapital ? 0.2 : 0.03;
  return 0.75;
}

function asciiCost(previous: string, char: string): number {
  if (/[a-z]/i.test(char)) return letterCost(previous, char);
  // A space joins a word or a mark, but never a number.
  if (/\d/.test(char)) return previous === ' ' ? 1 : 0;
  if (char === ' ') return 0;
  if (/\s/.test(char)) return /[a-z\d ]/i.test(previous) ? 1 : 0.15;
  if (/[a-z\d\s]/i.test(previous)) return 1;
  if (char === previous) return 0.1;
  return SYNTAX.test(previous) && SYNTAX.test(char) ? 0.25 : 0.8;
}

/** Where each range of UTF-16 code units begins, and what one costs. A script that a vocabulary lacks goes by bytes. */
const RANGES = [
  [0x80, 1], // accented Latin, which breaks up its word
  [0x370, 0.45], // Greek
  [0x400, 0.4], // Cyrillic, Armenian, Hebrew, Arabic
  [0x700, 2],
  [0x900, 0.45], // Devanagari, Bengali
  [0xa00, 0.65], // Gurmukhi, Gujarati
  [0xb00, 1.2], // Odia
  [0xb80, 0.5], // Tamil, Telugu, Kannada, Malayalam
  [0xd80, 0.6], // Sinhala
  [0xe00, 0.5], // Thai
  [0xe80, 2],
  [0x1000, 0.6], // Burmese, Georgian
  [0x1100, 2.5],
  [0x1780, 0.65], // Khmer
  [0x1800, 3],
  [0x1e00, 0.2], // Vietnamese
  [0x1f00, 2],
  [0x2000, 1], // dashes and quotes
  [0x2070, 1.6], // arrows, mathematics and other symbols
  [0x3000, 1], // Chinese and Japanese punctuation
  [0x3040, 0.8], // kana
  [0x3100, 3],
  [0x4e00, 1.15], // Han, priced for literary and traditional text
  [0xa000, 3],
  [0xac00, 0.8], // Hangul
  [0xd800, 1.1], // half an emoji
  [0xe000, 2],
  [0xff00, 1], // full-width forms
] as const;

const ASCII = 128;
const [SPACE, ZERO, NINE] = [32, 48, 57];
/** To what follows it, a character beyond ASCII is like this letter. */
const STAND_IN = 'e'.charCodeAt(0);

const PAIR_COSTS = Float32Array.from({ length: ASCII * ASCII }, (_, pair) =>
  asciiCost(String.fromCharCode(pair / ASCII), String.fromCharCode(pair % ASCII)),
);
const WIDE_COSTS = RANGES.reduce((costs, [start, cost]) => costs.fill(cost, start), new Float32Array(0x10000));

export function textTokens(text: string): number {
  let [tokens, previous, digits, spaces] = [0, 10, 0, 0];
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    tokens += (code < ASCII ? PAIR_COSTS[previous * ASCII + code] : WIDE_COSTS[code]) ?? 0;
    // Digits go in threes, and indentation in long runs.
    if (code < ZERO || code > NINE) digits = 0;
    else if (digits++ % 3 === 0) tokens++;
    if (code !== SPACE) spaces = 0;
    else if (spaces++ % 64 === 1) tokens++;
    previous = code < ASCII ? code : STAND_IN;
  }
  return Math.ceil(tokens);
}
