import { Injectable } from '@nestjs/common';
import type { LRUCache } from 'lru-cache';
import { ReplayCaches } from '../../history/log/replay-caches.js';
import { decode, parseObject } from '../../http/json-body.js';
import { isArray, type JsonObject } from '../../json/json.js';
import { eachChild, elements, endOfValue, oneLine, skipSpace } from '../../json/scan.js';

/** A request's body. In `value` and `fields`, the list of messages may lack its start. */
export interface Body {
  bytes: Buffer;
  value: JsonObject;
  /** The text of each field. */
  fields: Map<string, string>;
  /** The text of each message, if they are a list. */
  messages?: string[];
}

/** What a body held in front of its last message. */
interface Opening {
  bytes: Buffer;
  /** The text up to where the list opens. */
  head: string;
  messages: string[];
}

/** A slice would keep the whole of its request in memory. */
export const copyOf = (text: string) => Buffer.from(text).toString();

/** A whole history mostly begins with the very bytes of the one before it. Those are not parsed again. */
@Injectable()
export class BodyReader {
  private readonly openings?: LRUCache<string, Opening>;

  constructor(caches: ReplayCaches) {
    this.openings = caches.create(({ bytes }: Opening) => bytes.buffer.byteLength + bytes.length);
  }

  /** `key` names the conversation, if it has a name. */
  read(bytes: Buffer, listField: string, key?: string): Body {
    const known = key ? this.openings?.get(key) : undefined;
    const fits = known?.bytes.equals(bytes.subarray(0, known.bytes.length));
    const { body, opening } = (known && fits && tryAfter(known, bytes, listField)) || parse(bytes, listField);
    if (key && opening) this.openings?.set(key, opening);
    return body;
  }
}

/** Whatever is odd about the rest is left to a reading of the whole, which also says rightly where a fault is. */
function tryAfter(known: Opening, bytes: Buffer, listField: string) {
  try {
    const read = parse(bytes, listField, known);
    return read.opening?.head === known.head ? read : undefined;
  } catch {
    return undefined;
  }
}

function parse(bytes: Buffer, listField: string, known?: Opening): { body: Body; opening?: Opening } {
  const unknown = known ? Buffer.concat([Buffer.from(known.head), bytes.subarray(known.bytes.length)]) : bytes;
  const text = decode(unknown, 'The body');
  const value = parseObject(text, 'The body');
  const fields = new Map<string, string>();
  let listAt = 0;
  eachChild(text, skipSpace(text, 0), (at, name) => {
    const end = endOfValue(text, at);
    fields.set(name, text.slice(at, end));
    if (name === listField) listAt = at;
    return end;
  });
  if (!isArray(value[listField])) return { body: { bytes, value, fields } };

  const list = fields.get(listField) ?? '[]';
  const listed = elements(list);
  const messages = [...(known?.messages ?? []), ...listed.map((message) => copyOf(oneLine(message)))];
  const body = { bytes, value, fields, messages };
  const last = listed.at(-1);
  if (!last) return { body };
  const tail = Buffer.byteLength(text.slice(listAt + list.lastIndexOf(last)));
  const head = copyOf(text.slice(0, listAt + 1));
  return { body, opening: { bytes: bytes.subarray(0, -tail), head, messages: messages.slice(0, -1) } };
}
