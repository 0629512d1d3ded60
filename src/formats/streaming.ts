// What the stream assemblers share.
import { tryParse } from '../json/exact.js';
import { asNumber, asObject, asString, type Json, type JsonObject } from '../json/json.js';
import { asText } from './reading.js';

/** Adds a delta to the text at `key`. */
export function extend(target: JsonObject, key: string, delta: Json): void {
  if (typeof delta === 'string') target[key] = (asString(target[key]) ?? '') + delta;
}

/** The stop reasons of a reply that ran out of tokens. */
export const RAN_OUT: readonly Json[] = ['length', 'max_tokens', 'model_context_window_exceeded'];

/** Streamed tool input, or undefined if it was cut off. No text is no input, unless the reply ran out of tokens there. */
export const finishedInput = (text: string, atTheLimit: boolean): Json => tryParse(text || (atTheLimit ? '' : '{}'));

export const errorText = (error: Json): string => asString(asObject(error).message) ?? asText(error);

/** Blocks that a stream addresses by index. */
export class Slots<T> {
  private readonly byIndex = new Map<number, T>();

  constructor(private readonly blank: () => T) {}

  at(index: Json): T {
    const key = asNumber(index) ?? 0;
    const slot = this.byIndex.get(key) ?? this.blank();
    this.byIndex.set(key, slot);
    return slot;
  }

  inOrder(): T[] {
    return [...this.byIndex].sort(([a], [b]) => a - b).map(([, slot]) => slot);
  }
}
