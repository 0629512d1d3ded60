import { isObject, type Json, type JsonObject } from '../json/json.js';

export interface TokenCounts {
  /** All input, cached or not. */
  inputTokens: number;
  /** All output, thinking included. */
  outputTokens: number;
  /** These two are parts of the input. */
  cacheReadTokens: number;
  cacheWriteTokens: number;
  /** The part of the output that was thinking, where the provider tells. */
  reasoningTokens: number;
}

export interface Usage extends TokenCounts {
  /** The provider's own usage object. */
  raw?: Json;
}

/** The sum of a provider's counts. What is no count adds nothing. */
export const sum = (...values: Json[]): number =>
  values.reduce<number>((total, value) => total + (Number.isSafeInteger(value) ? Math.max(0, value as number) : 0), 0);

export const readUsage = (raw: Json, count: (usage: JsonObject) => TokenCounts): Usage | undefined =>
  isObject(raw) ? { ...count(raw), raw } : undefined;
