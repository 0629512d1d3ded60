// A token estimate that needs no vocabulary. It errs high; docs/performance.md has the measured error.
import { isArray, isObject, type Json } from '../json/json.js';
import { REFERENCE, type MediaFile } from './media-file.js';
import { plainTextOf } from './media.js';
import type { MediaPart, Part } from './message.js';
import { asText } from './reading.js';
import { textTokens } from './text-tokens.js';

const PER_MESSAGE = 4;
const PER_TOOL_PART = 4;
/** About what providers charge for the largest image that they do not scale down. */
const PER_IMAGE = 1600;
const PER_ICON = 85;
const PIXELS_PER_TOKEN = 750;
/** A page is sent both as text and as a picture. */
const PER_PAGE = 2000;
const PER_NOTE = 20;
const FILE_BYTES_PER_TOKEN = 40;
const TEXT_BYTES_PER_TOKEN = 3;
const SEAL_CHARS_PER_TOKEN = 6;

export function mediaTokens(media: MediaPart): number {
  if (media.file) return fileTokens(media, media.file);
  const text = plainTextOf(media);
  if (text !== undefined) return textTokens(text);
  return media.source === 'data' ? tokensBySize(media, media.value.length * 0.75) : PER_IMAGE;
}

function fileTokens(media: MediaPart, { flaw, width, height, pages, tokens, bytes }: MediaFile): number {
  if (flaw) return PER_NOTE;
  if (width && height) return Math.min(PER_IMAGE, Math.max(PER_ICON, Math.ceil((width * height) / PIXELS_PER_TOKEN)));
  if (pages) return pages * PER_PAGE;
  if (plainTextOf(media) !== undefined) return tokens ?? Math.ceil(bytes / TEXT_BYTES_PER_TOKEN);
  return tokensBySize(media, bytes);
}

const tokensBySize = ({ type }: MediaPart, bytes: number) =>
  type === 'image' ? PER_IMAGE : Math.ceil(Math.max(PER_IMAGE, bytes / FILE_BYTES_PER_TOKEN));

/** In a block that we do not know, a long unbroken string is taken for an image or an encrypted page. */
function unknownTokens(value: Json): number {
  if (isArray(value)) return value.reduce<number>((sum, element) => sum + unknownTokens(element), 1);
  if (isObject(value)) return unknownTokens(Object.entries(value));
  const text = asText(value);
  if (/^data:[^,]{0,200};base64,/.test(text) || REFERENCE.test(text)) return PER_IMAGE;
  return /^[\w+/=-]{200}/.test(text) ? Math.min(PER_IMAGE, Math.ceil(text.length / 4)) : textTokens(text);
}

function partTokens(part: Part): number {
  switch (part.kind) {
    case 'text':
      return part.tokens ?? textTokens(part.text);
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
