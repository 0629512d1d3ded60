export type Query = Record<string, string | number | undefined>;

/** The server's refusal, or with status 0 its silence. */
export class Refusal extends Error {
  constructor(
    readonly status: number,
    detail: string,
  ) {
    super(detail);
  }
}

export const threadPath = (id: string): string => `/v1/threads/${encodeURIComponent(id)}`;
export const replyPath = (id: string): string => `/v1/chat-objects/${encodeURIComponent(id)}`;

export function queryString(query: Query): string {
  const given = Object.entries(query).filter(([, value]) => value !== undefined && value !== '');
  return new URLSearchParams(given.map(([name, value]) => [name, String(value)])).toString();
}

export class Api {
  constructor(
    private readonly key: string,
    private readonly onKeyRefused?: (refusal: Refusal) => void,
  ) {}

  async get<T>(path: string, query: Query = {}, signal?: AbortSignal): Promise<T> {
    return JSON.parse(await this.getText(path, query, signal)) as T;
  }

  /** The answer's own text, in which big numbers and the order of keys are intact. */
  getText(path: string, query: Query, signal?: AbortSignal): Promise<string> {
    return this.send(`${path}?${queryString(query)}`, { signal });
  }

  post(path: string, body: object, signal?: AbortSignal): Promise<string> {
    return this.send(path, { method: 'POST', body: JSON.stringify(body), signal });
  }

  private async send(url: string, request: RequestInit): Promise<string> {
    const headers = { authorization: `Bearer ${this.key}`, 'content-type': 'application/json' };
    const response = await fetch(url, { ...request, headers, cache: 'no-store' }).catch(() => {
      throw new Refusal(0, 'The server cannot be reached.');
    });
    if (response.ok) return response.text();
    // A proxy's error page is not JSON.
    const { detail } = (await response.json().catch(() => ({}))) as { detail?: string };
    const refusal = new Refusal(response.status, detail ?? `The server answered with status ${response.status}.`);
    if (response.status === 401) this.onKeyRefused?.(refusal);
    throw refusal;
  }
}
