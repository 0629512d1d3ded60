// What a message says, whatever its format and spelling.
import { hash } from 'node:crypto';
import { readReference } from '../../formats/media-file.js';
import {
  isThinking,
  type CallPart,
  type MediaPart,
  type OpaquePart,
  type Part,
  type Reading,
  type Role,
} from '../../formats/message.js';
import { RawJson, tryParse } from '../../json/exact.js';
import { isArray, isObject, omit, withoutNulls, type Json } from '../../json/json.js';

export interface Meaning {
  /**
   * A model's text as it is, and a digest of each other part. So the pieces of a reply add up to the same string,
   * whether it is held as one message, as Responses items, or as a Gemini chat's chunks.
   */
  said: string;
  /** Tells apart the messages that say nothing, such as reasoning items. */
  thought?: string;
  isReply: boolean;
}

/** Fields that a provider or an SDK adds to a block, and an app may leave out. */
const INCIDENTAL = ['cache_control', 'status', 'thoughtSignature', 'thought_signature', 'providerOptions'];

export function meaningOf(readings: readonly Reading[]): Meaning {
  const said = readings.map(({ role, parts }) => saidBy(role, parts)).join('');
  const isReply = readings.some(({ role }) => role === 'assistant');
  if (said) return { said, isReply };
  const thoughts = readings.map(({ item, parts }) => item?.id ?? parts.filter(isThinking).map(({ text }) => text));
  return { said, thought: digest(thoughts), isReply };
}

function saidBy(role: Role, parts: readonly Part[]): string {
  const pieces = piecesOf(parts);
  if (role === 'assistant') return pieces.map((piece) => (typeof piece === 'string' ? piece : digest(piece))).join('');
  if (!pieces.length) return digest([role]);
  // Formats differ in the role that carries a result, so only text is marked with its role.
  return pieces.map((piece) => digest(typeof piece === 'string' ? [role, piece] : piece)).join('');
}

/** A string for each run of text, and a list of facts for each other part that says something. */
function piecesOf(parts: readonly Part[]): (string | Json[])[] {
  const pieces: (string | Json[])[] = [];
  for (const piece of parts.map(pieceOf)) {
    const last = pieces.at(-1);
    if (typeof piece === 'string' && typeof last === 'string') pieces[pieces.length - 1] = last + piece;
    else if (piece) pieces.push(piece);
  }
  return pieces;
}

function pieceOf(part: Part): string | Json[] | undefined {
  switch (part.kind) {
    case 'text':
      return part.text;
    case 'thinking':
      return undefined;
    case 'media':
      return ['media', contentOf(part)];
    case 'call':
      return ['call', part.id, part.name, canonical(argumentsOf(part))];
    case 'result': {
      const content = piecesOf(part.content).map((piece) => (typeof piece === 'string' ? asData(piece) : piece));
      return ['result', part.id ?? part.name, part.error, canonical(content)];
    }
    case 'opaque':
      return opaquePiece(part);
  }
}

/** A reference also says how its file was spelt. */
const contentOf = ({ value }: MediaPart): string => readReference(value)?.id ?? value;

function argumentsOf({ args }: CallPart): Json {
  if (args instanceof RawJson) return asData(args.text);
  return typeof args === 'string' ? asData(args.trim() || '{}') : args;
}

/** Some formats hold as JSON text what others hold as an object. */
const asData = (text: string): Json => (/^\s*[{[]/.test(text) ? (tryParse(text) ?? text) : text);

function opaquePiece({ purpose, label, ref, fallback, origin }: OpaquePart): string | Json[] | undefined {
  if (purpose === 'cache-point') return undefined;
  if (fallback) return fallback;
  if (ref) return [label, ref];
  const block = omit(withoutNulls(origin.block), ...INCIDENTAL);
  return Object.keys(block).length ? [label, canonical(block)] : undefined;
}

/** The same for values that differ only in key order, or in how a number is written. */
function canonical(value: Json): Json {
  if (value instanceof RawJson) return /^-?\d+$/.test(value.text) ? { digits: value.text } : Number(value.text);
  if (isArray(value)) return value.map(canonical);
  if (!isObject(value)) return value;
  const keys = Object.keys(value).sort();
  return Object.fromEntries(keys.map((key) => [key, canonical(value[key])]));
}

const digest = (facts: Json): string => `\0${hash('sha256', JSON.stringify(facts), 'base64url').slice(0, 22)}`;
