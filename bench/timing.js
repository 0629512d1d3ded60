export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** Milliseconds. */
export async function time(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/**
 * Runs one round of each contender in turn, again and again, so that a noisy moment hits them all. Each round begins
 * with another contender, and the first `warmUp` are not counted. Gives each contender's median.
 */
export async function interleave(contenders, { rounds, warmUp = 2 }) {
  const entries = Object.entries(contenders);
  const samples = Object.fromEntries(entries.map(([name]) => [name, []]));
  for (let round = 0; round < warmUp + rounds; round++) {
    for (const index of entries.keys()) {
      const [name, run] = entries[(index + round) % entries.length];
      const sample = await run(round);
      if (round >= warmUp) samples[name].push(sample);
    }
  }
  return mapValues(samples, median);
}

export const mapValues = (object, map) =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, map(value, key)]));

/** `count` loops at once. */
export const together = (count, loop) => Promise.all(Array.from({ length: count }, (_, index) => loop(index)));
