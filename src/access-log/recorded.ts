import {
  applyDecorators,
  Injectable,
  SetMetadata,
  UseInterceptors,
  type CallHandler,
  type ExecutionContext,
  type NestInterceptor,
  type Type,
} from '@nestjs/common';
import { Reflector } from '@nestjs/core';
import { LRUCache } from 'lru-cache';
import { catchError, tap, type Observable } from 'rxjs';
import { callerOf } from '../auth/access.js';
import { Database } from '../database/database.js';
import { isName } from '../http/fields.js';
import { readBody } from '../http/input.js';
import { Problem } from '../http/problem.js';
import { threadIdOf, type TeamRequest } from '../http/team-request.js';
import { AccessLog, type NewRecord } from './access-log.js';
import type { Action } from './access-record.entity.js';

type Condition = (request: TeamRequest) => boolean;

const RECORDED = 'recorded';

/** The record comes first, so that nothing happens without one. It is withdrawn if the request is refused. */
@Injectable()
class RecordingInterceptor implements NestInterceptor {
  /** The keys and addresses of polls that have a record. */
  private readonly polls = new LRUCache<string, true>({ max: 10_000, ttl: 60_000 });

  constructor(
    private readonly reflector: Reflector,
    private readonly database: Database,
    private readonly log: AccessLog,
  ) {}

  async intercept(context: ExecutionContext, next: CallHandler): Promise<Observable<unknown>> {
    const request = context.getArgByIndex<TeamRequest>(0);
    const [action, applies, isPolled] = this.reflector.get<[Action, Condition, boolean]>(
      RECORDED,
      context.getHandler(),
    );
    const poll = isPolled && `${callerOf(context).keyId} ${request.url}`;
    if (!applies(request) || (poll && this.polls.has(poll))) return next.handle();
    const pk = await this.log.record(this.database.pool, { action, ...subjectOf(context) });
    return next.handle().pipe(
      tap(() => poll && this.polls.set(poll, true)),
      catchError(async (error: unknown) => {
        if (didNothing(error)) await this.log.withdraw(this.database.pool, pk);
        throw error;
      }),
    );
  }
}

/** Ids that InputPipe is about to refuse are left out. */
function subjectOf(context: ExecutionContext): Omit<NewRecord, 'action'> {
  const request = context.getArgByIndex<TeamRequest>(0);
  const { teamId, keyId, userId } = callerOf(context);
  const named: Record<string, unknown> = { ...(request.query as object), ...(request.params as object) };
  return {
    teamId,
    keyId,
    userId: [userId, named.userId].find(isName),
    threadId: [threadIdOf(request), named.threadId].find(isName),
    streamId: [named.streamId].find(isName),
    detail: `${request.method} ${request.routeOptions.url}${userId === undefined ? '' : ", with the user's token"}`,
  };
}

/** An import that stops at a bad line has stored the threads before it. */
const didNothing = (error: unknown) => error instanceof Problem && error.status < 500 && !error.extra.imported;

/** Each call of this route goes into the access log, or each that meets the condition. A poll does once a minute. */
export const Recorded = (action: Action, condition: Condition = () => true, { isPolled = false } = {}) =>
  applyDecorators(SetMetadata(RECORDED, [action, condition, isPolled]), UseInterceptors(RecordingInterceptor));

/** Such a key is a person's. An app's own reads are not recorded, and nor are a user's of their own threads. */
export const byReadOnlyKey: Condition = ({ caller }) => !!caller?.readOnly && caller.userId === undefined;

export const ifBody =
  <T extends object>(dto: Type<T>, test: (input: T) => boolean): Condition =>
  ({ body }) =>
    test(readBody(dto, body));
