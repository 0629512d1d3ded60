import { Injectable, type CallHandler, type ExecutionContext, type NestInterceptor } from '@nestjs/common';
import { from, lastValueFrom, type Observable } from 'rxjs';
import { KeyedQueue } from '../database/keyed-queue.js';
import type { TeamRequest } from './team-request.js';

const LARGE_BYTES = 2 * 1024 * 1024;

/**
 * A body takes ten times its size in memory while it is worked on, and a connection for as long. So a team's
 * large ones wait for each other, as bytes. Its small requests and other teams pass them.
 */
@Injectable()
export class LargeBodyInterceptor implements NestInterceptor {
  private readonly queue = new KeyedQueue<number | undefined>();

  intercept(context: ExecutionContext, next: CallHandler): Observable<unknown> {
    const { body, teamId } = context.getArgByIndex<TeamRequest>(0);
    if (!Buffer.isBuffer(body) || body.length < LARGE_BYTES) return next.handle();
    return from(this.queue.run(teamId, () => lastValueFrom(next.handle())));
  }
}
