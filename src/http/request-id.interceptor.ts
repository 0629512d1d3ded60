import { Injectable, type CallHandler, type ExecutionContext, type NestInterceptor } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { randomUUID } from 'node:crypto';
import type { Observable } from 'rxjs';

export const REQUEST_ID = 'x-request-id';

/** Echoes the caller's id if it is fit for a header and a log line, and makes one otherwise. */
export function setRequestId(reply: FastifyReply): void {
  if (reply.hasHeader(REQUEST_ID)) return;
  const given = reply.request.headers[REQUEST_ID];
  reply.header(REQUEST_ID, typeof given === 'string' && /^[\w.:=/+-]{1,128}$/.test(given) ? given : randomUUID());
}

@Injectable()
export class RequestIdInterceptor implements NestInterceptor {
  intercept(context: ExecutionContext, next: CallHandler): Observable<unknown> {
    setRequestId(context.getArgByIndex<FastifyReply>(1));
    return next.handle();
  }
}
