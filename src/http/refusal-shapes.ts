import { Injectable } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import type { Problem } from './problem.js';

/** Gives the JSON body of a refusal. It may set headers too. */
export type RefusalShape = (problem: Problem, reply: FastifyReply) => object;

/** Under routes that serve another maker's SDK, even those that do not exist, refusals take the shape that it reads. */
@Injectable()
export class RefusalShapes {
  private readonly shapes = new Map<string, RefusalShape>();

  register(prefix: string, shape: RefusalShape): void {
    this.shapes.set(`/${prefix}/`, shape);
  }

  under(url: string): RefusalShape | undefined {
    return [...this.shapes].find(([prefix]) => url.startsWith(prefix))?.[1];
  }
}

export function openAiRefusal({ status, code, message }: Problem, param: string | null = null): object {
  const type = status >= 500 ? 'server_error' : status === 429 ? 'rate_limit_error' : 'invalid_request_error';
  return { error: { message, type, param, code: status === 401 ? 'invalid_api_key' : code } };
}
