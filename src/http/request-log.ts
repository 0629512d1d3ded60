import { Injectable, type CallHandler, type ExecutionContext, type NestInterceptor } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { tap, type Observable } from 'rxjs';
import { JsonLogger } from '../observability/json-logger.js';
import { Metrics } from '../observability/metrics.js';
import { LIMITS } from './limits.js';
import { REQUEST_ID, requestIdOf } from './request-id.js';
import { threadIdOf, type TeamRequest } from './team-request.js';

/** The W3C Trace Context header: version, trace, parent and flags. */
const TRACEPARENT = /^[\da-f]{2}-[\da-f]{32}-[\da-f]{16}-[\da-f]{2}/i;

/** Gives a request its id, log line and latency sample. The line has no query and no body. */
@Injectable()
export class RequestLog {
  constructor(
    private readonly logger: JsonLogger,
    private readonly metrics: Metrics,
  ) {}

  watch(reply: FastifyReply): void {
    if (reply.hasHeader(REQUEST_ID)) return;
    const requestId = requestIdOf(reply.request);
    reply.header(REQUEST_ID, requestId);
    const start = performance.now();
    reply.raw.once('close', () => {
      const ms = performance.now() - start;
      const { request, statusCode: status } = reply;
      const [method, route] = [request.method, request.routeOptions.url ?? 'unknown'];
      this.metrics.requests.observe({ method, route, status }, ms / 1000);
      const line = {
        msg: 'request',
        requestId,
        method,
        route,
        status,
        ms: Math.round(ms * 10) / 10,
        ...about(request),
      };
      if (route.startsWith('/health') && status === 200) this.logger.debug(line);
      else this.logger.log(line);
    });
  }
}

function about(request: TeamRequest) {
  const { caller, headers } = request;
  return {
    team: caller?.team,
    keyId: caller?.keyId,
    threadId: caller && threadIdOf(request)?.slice(0, LIMITS.nameLength),
    traceparent: TRACEPARENT.exec(String(headers.traceparent))?.[0],
  };
}

@Injectable()
export class RequestLogInterceptor implements NestInterceptor {
  constructor(private readonly requestLog: RequestLog) {}

  intercept(context: ExecutionContext, next: CallHandler): Observable<unknown> {
    const request = context.getArgByIndex<TeamRequest>(0);
    this.requestLog.watch(context.getArgByIndex<FastifyReply>(1));
    return next.handle().pipe(tap((answer?: Answer) => (request.threadId ??= threadIn(request, answer))));
  }
}

type Answer = { id?: string; threadId?: string | null };

/** The thread that a route made, or that its answer is about. */
const threadIn = ({ routeOptions }: TeamRequest, answer?: Answer) =>
  answer?.threadId ?? (/\/(threads|conversations)$/.test(routeOptions.url ?? '') ? answer?.id : undefined);
