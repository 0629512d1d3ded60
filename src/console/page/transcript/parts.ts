// What a message holds: text, thinking, tool calls, results, media and unknown blocks.
import type { Call, Media, Part, Place, Result } from '../answers.js';
import { longText, paged } from '../lib/bounded.js';
import { badge, facts, fold, h, type Child } from '../lib/dom.js';
import { indented } from '../lib/json-lines.js';
import { clip, count } from '../lib/words.js';
import { messageHref } from '../route.js';

const PARTS_AT_ONCE = 20;
const LABEL_CHARACTERS = 200;

/** A running reply has none. */
export interface Surroundings {
  threadId: string;
  /** The part, if its message is on screen. */
  partAt: (place: Place) => Part | undefined;
}

export const partsView = (parts: Part[], around?: Surroundings): HTMLElement =>
  paged(h('div.parts'), parts, PARTS_AT_ONCE, (part) => partView(part, around));

export function partView(part: Part, around?: Surroundings): Child {
  switch (part.kind) {
    case 'text':
      return part.text.trim() ? longText(part.text) : h('p.quiet', {}, 'Blank text');
    case 'thinking': {
      const summary = ['Thinking', facts(part.text && count(part.text.length, 'character'), part.sealed && 'signed')];
      // Some hosts put an empty reasoning field on every message.
      return (
        (part.text || part.sealed) &&
        fold('thinking', summary, () => longText(part.text || 'Only its provider can read it.'))
      );
    }
    case 'call':
      return h('div.exchange', {}, callView(part), around && answerTo(part, around));
    case 'result':
      return resultInItsMessage(part, around);
    case 'media':
      return mediaView(part);
    case 'opaque':
      return fold('opaque', [label(part.name), facts('block')], () => code(part.text));
  }
}

const label = (text = '') => text && h('code', {}, clip(text, LABEL_CHARACTERS));

const code = (text: string) => longText(indented(text), 'code');

const link = ({ threadId }: Surroundings, { seq }: Place) => h('a', { href: messageHref(threadId, seq) }, `#${seq}`);

const callView = ({ name, id, text }: Call) =>
  h('div.call', {}, h('header', {}, 'Call', label(name), facts(label(id))), code(text));

function resultView({ error, content }: Result, ...heading: Child[]): HTMLElement {
  const inner = (part: Part) => (part.kind === 'text' ? code(part.text) : partView(part));
  return h(
    'div.result',
    {},
    h('header', {}, 'Result', ...heading, error && badge('error', 'bad')),
    paged(h('div.parts'), content, PARTS_AT_ONCE, inner),
  );
}

function answerTo({ pair }: Call, around: Surroundings): HTMLElement {
  if (!pair) return h('div.result.missing', {}, 'No result was stored');
  const result = around.partAt(pair);
  if (result?.kind === 'result') return resultView(result, link(around, pair));
  return h('div.result', {}, h('header', {}, 'Result in', link(around, pair)));
}

/** A result whose call is on screen stands beside that call, and leaves only a pointer here. */
function resultInItsMessage(result: Result, around?: Surroundings): HTMLElement {
  const { pair, name, id } = result;
  if (!pair || !around)
    return h('div.exchange', {}, resultView(result, label(name), facts(label(id)), badge('no call', 'bad')));
  const call = around.partAt(pair);
  if (call?.kind === 'call')
    return h('p.pointer', {}, 'Result of ', label(call.name), ', shown in ', link(around, pair));
  return h('div.exchange', {}, resultView(result, 'of the call in', link(around, pair)));
}

/** Described and never loaded: an address in a message could tell its owner who is reading. */
const mediaView = ({ name, media: { type, mime, bytes, address } }: Media) =>
  h(
    'p.media',
    {},
    badge(type),
    facts(label(name), label(mime), bytes !== undefined && count(bytes, 'byte'), label(address)),
  );
