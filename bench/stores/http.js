import { Pool } from 'undici';

/** The floor and Threadkeep are called alike: over kept-alive connections. */
export function connect(url) {
  const pool = new Pool(url, { headersTimeout: 0, bodyTimeout: 0 });
  async function request(options) {
    const { statusCode, body } = await pool.request(options);
    if (statusCode >= 300) throw new Error(`${options.path} gave ${statusCode}: ${await body.text()}`);
    return body;
  }
  const post = (method, path, value, headers) =>
    request({
      method,
      path,
      body: value && JSON.stringify(value),
      headers: { 'content-type': 'application/json', ...headers },
    });
  const send = async (...call) => (await post(...call)).json();
  /** Reads the answer to its last byte, and gives its chunks' size and a way to parse them. */
  async function receive(...call) {
    const chunks = await (await post(...call)).toArray();
    return {
      length: chunks.reduce((sum, { length }) => sum + length, 0),
      parse: () => JSON.parse(Buffer.concat(chunks)),
    };
  }
  return { request, send, receive, close: () => pool.close() };
}
