import { Injectable, type CallHandler, type ExecutionContext, type NestInterceptor } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import { from, lastValueFrom, type Observable } from 'rxjs';
import type { TeamRequest } from '../auth/access.js';
import { KeyedQueue } from '../database/keyed-queue.js';

const LARGE_BYTES = 2 * 1024 * 1024;

/**
 * A body takes ten times its size in memory while it is worked on, and a connection for as long. So a team's
 * large ones wait for each other, as bytes. Its small requests and other teams pass them.
 */
@Injectable()
export class LargeBodyInterceptor implements NestInterceptor {
  private readonly queue = new KeyedQueue<number | undefined>();

  intercept(context: ExecutionContext, next: CallHandler): Observable<unknown> {
    const { body, teamId } = context.getArgByIndex<FastifyRequest & TeamRequest>(0);
    if (!Buffer.isBuffer(body) || body.length < LARGE_BYTES) return next.handle();
    return from(this.queue.run(teamId, () => lastValueFrom(next.handle())));
  }
}
