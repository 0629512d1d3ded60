import { Injectable, type CallHandler, type ExecutionContext, type NestInterceptor } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import type { Observable } from 'rxjs';
import { JsonLogger } from '../observability/json-logger.js';
import { Metrics } from '../observability/metrics.js';
import { REQUEST_ID } from './request-id.interceptor.js';

/** One log line and one latency sample a request. It names the route's pattern, never ids, queries or bodies. */
@Injectable()
export class RequestLog {
  private readonly watched = new WeakSet<FastifyReply>();

  constructor(
    private readonly logger: JsonLogger,
    private readonly metrics: Metrics,
  ) {}

  watch(reply: FastifyReply): void {
    if (this.watched.has(reply)) return;
    this.watched.add(reply);
    const start = performance.now();
    reply.raw.once('close', () => {
      const ms = performance.now() - start;
      const labels = {
        method: reply.request.method,
        route: reply.request.routeOptions.url ?? 'unknown',
        status: reply.statusCode,
      };
      this.metrics.requests.observe(labels, ms / 1000);
      const line = { msg: 'request', requestId: reply.getHeader(REQUEST_ID), ...labels, ms: Math.round(ms * 10) / 10 };
      if (labels.route.startsWith('/health') && labels.status === 200) this.logger.debug(line);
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
