import createClient, { mergeHeaders, type HeadersOptions } from 'openapi-fetch';
import { ConnectionError, ThreadkeepError } from './errors.js';
import { REPEATABLE } from './generated.js';
import { randomId } from './portable.js';
import { retrying, type RetryOptions } from './retry.js';
import type { Answer, Init, Method, Path } from './routes.js';
import { toJson } from './to-json.js';

export interface ClientOptions extends RetryOptions {
  key: string;
  /** `http://127.0.0.1:3000` by default. */
  url?: string;
  /** How long each attempt waits for its answer, or for a stream's start. By default there is no limit. */
  timeoutMs?: number;
  fetch?: (request: Request) => Promise<Response>;
}

/** The options of any route. */
export interface AnyInit {
  params?: { path?: Record<string, unknown>; query?: Record<string, unknown>; header?: Record<string, unknown> };
  body?: unknown;
  headers?: HeadersOptions;
  signal?: AbortSignal | null;
  timeoutMs?: number;
  parseAs?: 'stream';
  /** The caller knows that this request, unlike others of its route, is safe to send twice. */
  repeatable?: boolean;
}

type AnyRequest = (
  method: Method,
  path: string,
  init: object,
) => Promise<{ data?: unknown; error?: unknown; response: Response }>;

/** Sends requests, again where that is safe, and throws their refusals. */
export class Transport {
  readonly url: string;
  private readonly request: AnyRequest;

  constructor(private readonly options: ClientOptions) {
    const { key, url = 'http://127.0.0.1:3000', fetch } = options;
    if (!key) throw new TypeError('Threadkeep needs a key.');
    if (!/^https?:\/\//i.test(url) || !URL.canParse(url)) throw new TypeError(`"${url}" is not an http(s) URL.`);
    const headers = new Headers({ authorization: `Bearer ${key}` });
    this.url = url;
    this.request = createClient({ baseUrl: url, headers, fetch, querySerializer }).request as AnyRequest;
  }

  call<M extends Method, P extends Path<M>>(method: M, path: P, init: Init<M, P> & Pick<AnyInit, 'repeatable'>) {
    return this.send<Answer<M, P>>(method, path, init as AnyInit);
  }

  async send<Data>(method: Method, path: string, { repeatable, ...init }: AnyInit = {}): Promise<Data> {
    checkIds(init.params?.path);
    const repeat = REPEATABLE[`${method} ${path}`];
    const headers = mergeHeaders(repeat === 'with-key' ? { 'Idempotency-Key': randomId() } : {}, init.headers);
    // Made once: under one key, every attempt must be the same bytes, whatever the caller changes meanwhile.
    const text = typeof init.body === 'string' ? init.body : toJson(init.body);
    const attempt = () => this.attempt<Data>(method, path, { ...init, headers, bodySerializer: () => text });
    return retrying(attempt, this.options, repeatable || !!repeat, init.signal ?? undefined);
  }

  private async attempt<Data>(method: Method, path: string, given: AnyInit & { bodySerializer: unknown }) {
    const { timeoutMs = this.options.timeoutMs, parseAs = 'text', ...init } = given;
    const { signal, stop } = deadline(timeoutMs, init.signal);
    const { data, error, response } = await this.request(method, path, { ...init, parseAs, signal })
      .catch((cause: Error) => {
        init.signal?.throwIfAborted();
        throw new ConnectionError(this.url, signal?.aborted ? (signal.reason as Error) : cause);
      })
      .finally(stop);
    if (!response.ok) throw new ThreadkeepError(response, error);
    const isJson = typeof data === 'string' && response.headers.get('content-type')?.startsWith('application/json');
    return (isJson ? JSON.parse(data) : data) as Data;
  }
}

/** A timer would take a longer wait for none at all. */
const LONGEST_TIMEOUT_MS = 2 ** 31 - 1;

/** Unlike `AbortSignal.timeout`, it can be stopped, so that it does not cut a stream which has begun. */
function deadline(timeoutMs: number | undefined, caller?: AbortSignal | null) {
  if (timeoutMs === undefined) return { signal: caller };
  if (!(timeoutMs > 0)) throw new TypeError('timeoutMs must be a number above 0.');
  const late = new AbortController();
  const abort = () => late.abort(Object.assign(new Error(`timed out after ${timeoutMs} ms`), { code: 'ETIMEDOUT' }));
  const timer = setTimeout(abort, Math.min(timeoutMs, LONGEST_TIMEOUT_MS));
  return { signal: caller ? AbortSignal.any([caller, late.signal]) : late.signal, stop: () => clearTimeout(timer) };
}

/** A URL folds these away, so the request would go to another route. */
function checkIds(ids: Record<string, unknown> = {}): void {
  for (const [name, id] of Object.entries(ids as Record<string, string | number | undefined>)) {
    if (/^\.{0,2}$/.test(String(id ?? ''))) throw new TypeError(`${name} cannot be empty, "." or "..".`);
  }
}

/** The members of an object are parameters of their own. Unlike the library's, this escapes their names too. */
function querySerializer(query: Record<string, unknown>): string {
  const entries = Object.entries(query).flatMap(([name, value]): [string, unknown][] =>
    // A null filter is sent empty, and refused. Leaving it out would list everyone's data.
    value && typeof value === 'object' ? Object.entries(value) : [[name, value === null ? '' : value]],
  );
  return new URLSearchParams(entries.filter(([, value]) => value !== undefined) as [string, string][]).toString();
}
