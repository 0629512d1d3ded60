import { execFile } from 'node:child_process';
import { once } from 'node:events';
import http from 'node:http';
import { text } from 'node:stream/consumers';
import { Threadkeep } from 'threadkeep/client';

export const clientOf = ({ url, key }, options) => new Threadkeep({ url, key, retryDelayMs: 1, ...options });

const closers = [];
afterAll(() => closers.forEach((close) => close()));

/** Puts `server` on a free loopback port until the file's tests are over, and gives its URL. */
export async function listen(server, port = 0) {
  closers.push(() => server.close());
  server.on('connection', (socket) => closers.push(() => socket.destroy()));
  await once(server.listen(port, '127.0.0.1'), 'listening');
  return `http://127.0.0.1:${server.address().port}`;
}

/** The URL of a port that was ours a moment ago, and is now closed. */
export async function closedUrl() {
  const server = http.createServer();
  const url = await listen(server);
  await once(server.close(), 'close');
  return url;
}

/**
 * A proxy in front of the service. `faultOf(request)` may give `{status, headers}` to answer in the service's place,
 * `lose` to pass the request on and drop its answer, or `cutAfter` to pass on that many bytes of the answer.
 */
export async function faultyProxy(api, faultOf = () => undefined, port = 0) {
  const requests = [];
  const server = http.createServer(async (incoming, outgoing) => {
    const { method, url, headers } = incoming;
    const request = { method, url, headers, body: await text(incoming) };
    requests.push(request);
    const fault = faultOf(request) ?? {};
    if (fault.status) return outgoing.writeHead(fault.status, fault.headers).end('<h1>Not now</h1>');
    const forwarded = http.request(api.url + url, { method, headers, agent: false }, async (answer) => {
      if (fault.lose) return outgoing.destroy();
      outgoing.writeHead(answer.statusCode, answer.headers);
      if (!fault.cutAfter) return answer.pipe(outgoing);
      outgoing.write((await text(answer)).slice(0, fault.cutAfter), () => outgoing.destroy());
    });
    outgoing.on('close', () => forwarded.destroy());
    forwarded.on('error', () => outgoing.destroy()).end(request.body);
  });
  return { url: await listen(server, port), key: api.key, requests };
}

/** Gives each of these faults once, in order, to the requests whose path matches. */
export const faults =
  (pattern, ...list) =>
  ({ url }) =>
    pattern.test(url) ? list.shift() : undefined;

export async function all(iterable) {
  const items = [];
  for await (const item of iterable) items.push(item);
  return items;
}

/** Runs Node with only the given environment, so that no real key or address can reach it. */
export const node = (args, env = {}) =>
  new Promise((resolve) =>
    execFile(process.execPath, args, { env }, (error, stdout, stderr) =>
      resolve({ code: error ? (error.code ?? error.signal) : 0, stdout, stderr }),
    ),
  );
