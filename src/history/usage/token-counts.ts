// The counts that a reply's usage has. Messages, threads and usage records each have a column for every one.
import type { TokenCounts, Usage } from '../../formats/usage.js';
import { stringify } from '../../json/exact.js';

export const COUNTS = [
  'inputTokens',
  'outputTokens',
  'cacheReadTokens',
  'cacheWriteTokens',
  'reasoningTokens',
] as const satisfies (keyof TokenCounts)[];

type Count = (typeof COUNTS)[number];

export const MAX_INT = 2 ** 31 - 1;

export const eachCount = <T>(value: (count: Count) => T): Record<Count, T> =>
  Object.fromEntries(COUNTS.map((count) => [count, value(count)])) as Record<Count, T>;

/** A message's columns for its usage. */
export const usageColumns = (usage: Partial<Usage>) => ({
  ...eachCount((count) => Math.min(usage[count] ?? 0, MAX_INT)),
  rawUsage: usage.raw ? stringify(usage.raw) : null,
});

export const NO_USAGE = { ...eachCount(() => null), rawUsage: null };

const columnOf = (count: Count) => count.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`);

/** For a select list. */
export const SUMS = COUNTS.map((count) => `coalesce(sum(${columnOf(count)}), 0) AS "${count}"`).join();
