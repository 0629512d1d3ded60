import { ConnectionError, ThreadkeepError } from './errors.js';
import { sleep } from './portable.js';

export interface RetryOptions {
  /** How often to try again; 5 by default. */
  retries?: number;
  /** The first wait, which then doubles; 250 by default. */
  retryDelayMs?: number;
}

const LONGEST_WAIT_MS = 60_000;

/** Whether the same request may succeed later. 502 and 504 come from a proxy whose replica went away. */
export const isPassing = (error: unknown): boolean =>
  error instanceof ConnectionError || (error instanceof ThreadkeepError && [429, 502, 503, 504].includes(error.status));

/** Whether the request is known to have done nothing, so that even one which is not repeatable may go again. */
const didNothing = (error: unknown): boolean =>
  error instanceof ThreadkeepError
    ? error.status === 429
    : error instanceof ConnectionError && error.code === 'ECONNREFUSED';

/** Zero without a Retry-After, which holds seconds or a date. */
function askedWait(error: unknown): number {
  const header = (error instanceof ThreadkeepError && error.headers.get('retry-after')) || '0';
  return (/^\d+$/.test(header) ? Number(header) * 1000 : Date.parse(header) - Date.now()) || 0;
}

export async function retrying<T>(
  attempt: () => Promise<T>,
  { retries = 5, retryDelayMs = 250 }: RetryOptions,
  repeatable: boolean,
  signal?: AbortSignal,
): Promise<T> {
  for (let failures = 0; ; failures++) {
    try {
      return await attempt();
    } catch (error) {
      const asked = askedWait(error);
      const safe = repeatable || didNothing(error);
      if (failures >= retries || !isPassing(error) || !safe || asked > LONGEST_WAIT_MS) throw error;
      // The jitter keeps clients that failed together from coming back together.
      const backoff = Math.min(retryDelayMs * 2 ** failures, LONGEST_WAIT_MS) * (0.75 + Math.random() / 2);
      await sleep(Math.max(asked, backoff), signal);
    }
  }
}
