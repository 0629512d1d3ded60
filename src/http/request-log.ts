import { Injectable, type CallHandler, type ExecutionContext, type NestInterceptor } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import type { Observable } from 'rxjs';
import { JsonLogger } from '../observability/json-logger.js';
import { Metrics } from '../observability/metrics.js';
import { REQUEST_ID, requestIdOf } from './request-id.js';

/** Gives a request its id, log line and latency sample. The line has the route's pattern, never ids, queries or bodies. */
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
      const line = { msg: 'request', requestId, method, route, status, ms: Math.round(ms * 10) / 10 };
      if (route.startsWith('/health') && status === 200) this.logger.debug(line);
      else this.logger.log(line);
    });
  }
}

@Injectable()
export class RequestLogInterceptor implements NestInterceptor {
  constructor(private readonly requestLog: RequestLog) {}

  intercept(context: ExecutionContext, next: CallHandler): Observable<unknown> {
    this.requestLog.watch(context.getArgByIndex<FastifyReply>(1));
    return next.handle();
  }
}
