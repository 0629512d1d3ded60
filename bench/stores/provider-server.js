// A provider that answers at once, or, given a provider's port, a bare proxy in front of it.
import http from 'node:http';

const [providerPort] = process.argv.slice(2);
const chunk = (delta, finish_reason = null) =>
  `data: ${JSON.stringify({ choices: [{ index: 0, delta, finish_reason }] })}\n\n`;
let replies = 0;

/** The header `x-events` asks for a stream of that many words, `x-pause` milliseconds apart. */
async function provide(request, response) {
  await request.toArray();
  let left = Number(request.headers['x-events']);
  if (!left) {
    const message = { role: 'assistant', content: `Reply ${++replies}: the parcel is in Leeds.` };
    const answer = { choices: [{ message, finish_reason: 'stop' }], usage: { prompt_tokens: 9, completion_tokens: 4 } };
    return response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(answer));
  }
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  (function speak() {
    response.write(chunk({ content: 'word ' }));
    if (--left) setTimeout(speak, Number(request.headers['x-pause']));
    else response.end(`${chunk({}, 'stop')}data: [DONE]\n\n`);
  })();
}

function relay(request, response) {
  const { method, url: path, headers } = request;
  const forward = (answer) => answer.pipe(response.writeHead(answer.statusCode, answer.headers));
  request.pipe(http.request({ host: '127.0.0.1', port: providerPort, method, path, headers }, forward));
}

const server = http.createServer({ keepAliveTimeout: 600_000 }, providerPort ? relay : provide);
server.listen(0, '127.0.0.1', 2048, () => process.send(server.address().port));
