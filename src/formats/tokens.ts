// A token estimate that needs no vocabulary. It errs high; docs/performance.md has the measured error.
import { isArray, isObject, type Json } from '../json/json.js';
import { plainTextOf } from './media.js';
import type { MediaPart, Part } from './message.js';
import { asText } from './reading.js';
import { textTokens } from './text-tokens.js';

const PER_MESSAGE = 4;
const PER_TOOL_PART = 4;
/** About what providers charge for the largest image that they do not scale down. */
const PER_IMAGE = 1600;
const FILE_BYTES_PER_TOKEN = 40;
const SEAL_CHARS_PER_TOKEN = 6;

function mediaTokens(media: MediaPart): number {
  const text = plainTextOf(media);
  if (text !== undefined) return textTokens(text);
  if (media.type === 'image' || media.source !== 'data') return PER_IMAGE;
  const bytes = media.value.length * 0.75;
  return Math.ceil(Math.max(PER_IMAGE, bytes / FILE_BYTES_PER_TOKEN));
}

/** In a block that we do not know, a long unbroken string is taken for an image or an encrypted page. */
function unknownTokens(value: Json): number {
  if (isArray(value)) return value.reduce<number>((sum, element) => sum + unknownTokens(element), 1);
  if (isObject(value)) return unknownTokens(Object.entries(value));
  const text = asText(value);
  if (/^data:[^,]{0,200};base64,/.test(text)) return PER_IMAGE;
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
