import { Pool } from 'undici';

/** The floor and Threadkeep are called alike: over kept-alive connections, with the answer parsed. */
export function connect(url) {
  const pool = new Pool(url, { headersTimeout: 0, bodyTimeout: 0 });
  async function request(options) {
    const { statusCode, body } = await pool.request(options);
    if (statusCode >= 300) throw new Error(`${options.path} gave ${statusCode}: ${await body.text()}`);
    return body;
  }
  async function send(method, path, value, headers) {
    const body = value && JSON.stringify(value);
    return (await request({ method, path, body, headers: { 'content-type': 'application/json', ...headers } })).json();
  }
  return { request, send, close: () => pool.close() };
}
