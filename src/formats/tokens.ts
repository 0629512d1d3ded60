// A token estimate that needs no vocabulary. It errs high; docs/performance.md has the measured error.
import { isArray, isObject, type Json } from '../json/json.js';
import type { MediaPart, Part } from './message.js';
import { asText } from './reading.js';

const PER_MESSAGE = 4;
const PER_TOOL_PART = 4;
/** About what providers charge for the largest image that they do not scale down. */
const PER_IMAGE = 1600;
const FILE_BYTES_PER_TOKEN = 40;
const SEAL_CHARS_PER_TOKEN = 6;

type Kind = 'lower' | 'upper' | 'digit' | 'space' | 'break' | 'mark';

const ASCII_KINDS = Array.from({ length: 128 }, (_, code): Kind => {
  const char = String.fromCharCode(code);
  if (/[a-z]/.test(char)) return 'lower';
  if (/[A-Z]/.test(char)) return 'upper';
  if (/\d/.test(char)) return 'digit';
  if (char === ' ') return 'space';
  return /\s/.test(char) ? 'break' : 'mark';
});

/** Tokenizers split where the kind of character changes, and again inside long runs. */
function asciiCost(kind: Kind, previous: Kind, run: number): number {
  switch (kind) {
    case 'lower':
      if (run > 1) return run > 5 ? 0.3 : 0;
      return previous === 'upper' ? 0.3 : 1;
    case 'upper':
      return run > 1 ? 0.5 : 1;
    case 'digit':
      return (run % 3 === 1 ? 1 : 0) + (previous === 'space' ? 1 : 0);
    case 'space':
      return run === 2 ? 1 : run > 2 ? 0.05 : 0;
    case 'break':
      return run > 1 ? 0.2 : previous === 'mark' ? 0.4 : 1;
    case 'mark':
      return run > 1 ? 0.4 : 0.9;
  }
}

function wideCost(code: number): number {
  if (code < 0x250) return 1; // accented Latin breaks up its word
  if (code < 0x800) return 0.55; // Greek, Cyrillic, Hebrew, Arabic
  if (code >= 0x3000 && code < 0x3100) return 1; // kana
  return 1.3; // Han, Hangul, symbols, and each half of an emoji
}

export function textTokens(text: string): number {
  let tokens = 0;
  let previous: Kind = 'break';
  let run = 0;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    const kind = code < 128 ? ASCII_KINDS[code] : undefined;
    run = kind === previous ? run + 1 : 1;
    tokens += kind ? asciiCost(kind, previous, run) : wideCost(code);
    previous = kind ?? 'mark';
  }
  return Math.ceil(tokens);
}

function mediaTokens(media: MediaPart): number {
  if (media.source === 'text') return textTokens(media.value);
  if (media.type === 'image' || media.source !== 'data') return PER_IMAGE;
  const bytes = media.value.length * 0.75;
  return Math.ceil(media.mime?.startsWith('text/') ? bytes / 3 : Math.max(PER_IMAGE, bytes / FILE_BYTES_PER_TOKEN));
}

/** In a block that we do not know, a long unbroken string is taken for an image or an encrypted page. */
function unknownTokens(value: Json): number {
  if (isArray(value)) return value.reduce<number>((sum, element) => sum + unknownTokens(element), 1);
  if (isObject(value)) return unknownTokens(Object.entries(value));
  const text = asText(value);
  return /^[\w+/=-]{200}/.test(text) ? Math.min(PER_IMAGE, Math.ceil(text.length / 4)) : textTokens(text);
}

function partTokens(part: Part): number {
  switch (part.kind) {
    case 'text':
      return textTokens(part.text);
    case 'media':
      return mediaTokens(part);
    case 'call':
      return PER_TOOL_PART + textTokens(part.name) + textTokens(asText(part.args));
    case 'result':
      return part.content.reduce((sum, inner) => sum + partTokens(inner), PER_TOOL_PART);
    case 'thinking':
      return Math.max(textTokens(part.text), Math.ceil((part.seal?.length ?? 0) / SEAL_CHARS_PER_TOKEN));
    case 'opaque':
      return unknownTokens(part.origin.block);
  }
}

export const estimateTokens = (parts: readonly Part[]): number =>
  parts.reduce((sum, part) => sum + partTokens(part), PER_MESSAGE);
