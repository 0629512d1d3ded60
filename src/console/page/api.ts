import { parseExact } from './lib/json-lines.js';

export type Query = Record<string, string | number | undefined>;

const PATIENCE_MS = 30_000;

/** The server's refusal, or with status 0 its silence. */
export class Refusal extends Error {
  constructor(
    readonly status: number,
    detail: string,
    readonly code?: string,
  ) {
    super(detail);
  }
}

/** The same request may well succeed later. */
export const isOutage = (error: unknown): boolean =>
  error instanceof Refusal && (error.status === 0 || error.status === 429 || error.status >= 500);

export const isMissing = (error: unknown, what: string): boolean =>
  error instanceof Refusal && error.code === `${what}_not_found`;

// Paths are relative to the page, so they hold under a proxy's prefix too.
export const threadPath = (id: string): string => `v1/threads/${encodeURIComponent(id)}`;
export const replyPath = (id: string): string => `v1/chat-objects/${encodeURIComponent(id)}`;

export function queryString(query: Query): string {
  const given = Object.entries(query).filter(([, value]) => value !== undefined && value !== '');
  return new URLSearchParams(given.map(([name, value]) => [name, String(value)])).toString();
}

/** Every call takes the signal of the view that makes it, and fails once that view has gone. */
export class Api {
  constructor(
    private readonly key: string,
    private readonly onKeyRefused?: (refusal: Refusal) => void,
  ) {}

  async get<T>(path: string, query: Query, signal: AbortSignal): Promise<T> {
    return parseExact(await this.getText(path, query, signal)) as T;
  }

  /** The answer's own text, in which the order of keys is intact. */
  getText(path: string, query: Query, signal: AbortSignal): Promise<string> {
    return this.send(`${path}?${queryString(query)}`, {}, signal, (response) => response.text());
  }

  getFile(path: string, signal: AbortSignal): Promise<Blob> {
    return this.send(path, {}, signal, (response) => response.blob());
  }

  post(path: string, body: object, signal: AbortSignal): Promise<string> {
    return this.send(path, { method: 'POST', body: JSON.stringify(body) }, signal, (response) => response.text());
  }

  private async send<T>(
    url: string,
    request: RequestInit,
    view: AbortSignal,
    read: (response: Response) => Promise<T>,
  ) {
    const headers = { authorization: `Bearer ${this.key}`, 'content-type': 'application/json' };
    const signal = AbortSignal.any([view, AbortSignal.timeout(PATIENCE_MS)]);
    const silence = () => {
      throw new Refusal(0, signal.aborted ? 'The server does not answer.' : 'The server cannot be reached.');
    };
    const response = await fetch(url, { ...request, headers, signal, cache: 'no-store' }).catch(silence);
    if (!response.ok) throw await this.refusalIn(response);
    return read(response).catch(silence);
  }

  private async refusalIn(response: Response): Promise<Refusal> {
    const { status } = response;
    // A proxy's error page is not JSON.
    const { detail, code } = (await response.json().catch(() => ({}))) as { detail?: string; code?: string };
    const refusal = new Refusal(status, detail ?? `The server answered with status ${status}.`, code);
    if (status === 401) this.onKeyRefused?.(refusal);
    return refusal;
  }
}
