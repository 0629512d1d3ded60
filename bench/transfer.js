import { Readable } from 'node:stream';
import { conversation } from './conversation.js';

export async function importLines(store, body, headers = store.headers) {
  const type = { 'content-type': 'application/x-ndjson' };
  return (await store.request({ method: 'POST', path: '/v1/import', body, headers: { ...headers, ...type } })).json();
}

/** Imports threads named `${prefix}0` and up, ten for each user. */
export function importThreads(store, { prefix = 't', threads, length }) {
  function* lines() {
    for (let n = 0; n < threads; n++) {
      const about = { userId: `user-${Math.floor(n / 10)}`, metadata: { project: `project-${n % 200}` } };
      yield `${JSON.stringify({ id: prefix + n, ...about, messages: conversation(length) })}\n`;
    }
  }
  return importLines(store, Readable.from(lines(), { objectMode: false }));
}
