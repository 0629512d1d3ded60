import { once } from 'node:events';
import http from 'node:http';
import { Api } from '../../support/api.js';

const PREFIX = '/tools/threadkeep';

/**
 * A loopback proxy that serves the team's service under a path, and nothing outside it.
 * Set `state` to 'hung' and it holds requests back; to 'down', and it answers 502. `recover` ends both.
 */
export async function proxyFor(api) {
  const held = [];
  const relay = (request, response) => {
    const { method, headers } = request;
    const onward = http.request(api.url + request.url.slice(PREFIX.length), { method, headers }, (answer) =>
      answer.pipe(response.writeHead(answer.statusCode, answer.headers)),
    );
    request.pipe(onward.on('error', () => response.destroy()));
  };
  const server = http.createServer((request, response) => {
    if (!request.url.startsWith(`${PREFIX}/`)) response.writeHead(404).end();
    else if (proxy.state === 'down') response.writeHead(502).end('<h1>Bad gateway</h1>');
    else if (proxy.state === 'hung') held.push(() => relay(request, response));
    else relay(request, response);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const proxy = {
    state: 'up',
    api: new Api(`http://127.0.0.1:${server.address().port}${PREFIX}`, api.key),
    recover() {
      proxy.state = 'up';
      for (const release of held.splice(0)) release();
    },
    close: () => server.close().closeAllConnections(),
  };
  return proxy;
}
