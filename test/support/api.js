import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';

/** Talks to a running service with one key. */
export class Api {
  constructor(url, key) {
    this.url = url;
    this.key = key;
  }

  /** A string or bytes are sent as they are; anything else as JSON. */
  async send(method, path, body, headers = {}) {
    const verbatim = body === undefined || typeof body === 'string' || ArrayBuffer.isView(body);
    const response = await fetch(this.url + path, {
      method,
      body: verbatim ? body : JSON.stringify(body),
      headers: {
        ...(this.key && { authorization: `Bearer ${this.key}` }),
        ...(body !== undefined && { 'content-type': 'application/json' }),
        ...headers,
      },
    });
    const text = await response.text();
    const isJson = /[/+]json/.test(response.headers.get('content-type') ?? '');
    return { status: response.status, headers: response.headers, text, body: isJson ? JSON.parse(text) : undefined };
  }

  /** The answer's body. It throws unless the status is 2xx. */
  async ok(method, path, body, headers) {
    const answer = await this.send(method, path, body, headers);
    if (answer.status >= 300) throw new Error(`${method} ${path} gave ${answer.status}: ${answer.text.slice(0, 500)}`);
    return answer.body;
  }

  /** The problem that the request is refused with. It throws if the request succeeds. */
  async refusal(method, path, body, headers) {
    const answer = await this.send(method, path, body, headers);
    if (answer.status < 400) throw new Error(`${method} ${path} was not refused: ${answer.text.slice(0, 500)}`);
    return answer.body;
  }

  get = (path) => this.ok('GET', path);
  post = (path, body = {}, headers) => this.ok('POST', path, body, headers);
  append = (id, body, headers) => this.post(`/v1/threads/${id}/messages`, body, headers);
  replay = (id, options) => this.post(`/v1/threads/${id}/replay`, options);
  messages = async (id) => (await this.get(`/v1/threads/${id}/messages?limit=1000`)).data;

  /** A new thread's id, after the given appends. */
  async thread(...appends) {
    const { id } = await this.post('/v1/threads');
    for (const body of appends) await this.append(id, body);
    return id;
  }

  /** With the admin key: a client of a new team, or with `team` another key of that one. */
  async newTeam(options = {}) {
    const { id, team, key } = await this.post('/v1/admin/keys', { team: `team-${randomUUID()}`, ...options });
    return Object.assign(new Api(this.url, key), { keyId: id, team });
  }
}

/** The admin of the service that all test files share. Each test makes teams of its own. */
export const admin = () => new Api(process.env.TEST_SERVICE_URL, process.env.TEST_ADMIN_KEY);

export const newTeam = (options) => admin().newTeam(options);

/** Polls until `probe` gives something truthy, and returns that. */
export async function eventually(what, probe, seconds = 30) {
  for (const end = Date.now() + seconds * 1000; Date.now() < end; await sleep(50)) {
    const value = await probe();
    if (value) return value;
  }
  throw new Error(`Not within ${seconds} s: ${what}`);
}
