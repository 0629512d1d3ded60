import { Catch } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { ProblemFilter } from '../http/problem.filter.js';
import type { Problem } from '../http/problem.js';

export const OPENAI_PREFIX = 'openai/v1';

/** Under OpenAI's routes, even those that do not exist, refusals take the shape that OpenAI's clients read. */
@Catch()
export class OpenAiErrorFilter extends ProblemFilter {
  protected override send(reply: FastifyReply, problem: Problem): void {
    if (!reply.request.url.startsWith(`/${OPENAI_PREFIX}/`)) return super.send(reply, problem);
    const { status, code, message } = problem;
    const type = status >= 500 ? 'server_error' : status === 429 ? 'rate_limit_error' : 'invalid_request_error';
    const [param = null] = /^(items|metadata|after|limit|order)\b\S*/.exec(message) ?? [];
    const error = { message, type, param, code: status === 401 ? 'invalid_api_key' : code };
    void reply.type('application/json').send(JSON.stringify({ error }));
  }
}
