export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** Milliseconds. */
export async function time(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/**
 * Warms each contender up for the same time. Then runs one round of each in turn, again and again, so that a noisy
 * moment hits them all; each round begins with another. Gives each contender's median. No two runs of a contender
 * get the same number.
 */
export async function interleave(contenders, { rounds, warmUpSeconds }) {
  const entries = Object.entries(contenders).map(([name, run]) => ({ name, run, runs: 0, samples: [] }));
  for (const entry of entries) {
    for (const end = performance.now() + warmUpSeconds * 1000; performance.now() < end;) await entry.run(entry.runs++);
  }
  for (let round = 0; round < rounds; round++) {
    for (const index of entries.keys()) {
      const entry = entries[(index + round) % entries.length];
      entry.samples.push(await entry.run(entry.runs++));
    }
  }
  return Object.fromEntries(entries.map(({ name, samples }) => [name, median(samples)]));
}

export const mapValues = (object, map) =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, map(value, key)]));

/** `count` loops at once. */
export const together = (count, loop) => Promise.all(Array.from({ length: count }, (_, index) => loop(index)));
