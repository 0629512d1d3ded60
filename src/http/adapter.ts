import { FastifyAdapter } from '@nestjs/platform-fastify';
import type { FastifyInstance, FastifyReply } from 'fastify';
import type { Settings } from '../config/settings.js';
import { serialize } from '../json/exact.js';
import { invalid } from './problem.js';

/** Bodies of these types reach their route as a stream. All others arrive as bytes, for InputPipe to read as JSON. */
const STREAMED = ['text/event-stream', 'application/x-ndjson', 'application/jsonl', 'application/octet-stream'];

export function createAdapter(settings: Settings): FastifyAdapter {
  const adapter = new FastifyAdapter({
    bodyLimit: settings.MAX_BODY_BYTES,
    // Long ids are refused by InputPipe, which names the limit.
    routerOptions: { maxParamLength: 16_384 },
    return503OnClosing: false,
    frameworkErrors: (_error: Error, _request: unknown, reply: FastifyReply) => {
      const problem = invalid('The path holds a malformed escape.');
      void reply.status(problem.status).type('application/problem+json').send(JSON.stringify(problem));
    },
  });
  const fastify = adapter.getInstance<FastifyInstance>();
  fastify.removeAllContentTypeParsers();
  fastify.addContentTypeParser(STREAMED, (_request, stream, done) => done(null, stream));
  for (const type of ['application/json', '*']) {
    fastify.addContentTypeParser(type, { parseAs: 'buffer' }, (_request, bytes, done) => done(null, bytes));
  }
  // Fastify sends bytes as they are, though its types speak only of strings.
  fastify.setReplySerializer(serialize as (payload: unknown) => string);
  return adapter;
}
