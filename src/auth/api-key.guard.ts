import { Injectable, type CanActivate, type ExecutionContext, type OnModuleInit } from '@nestjs/common';
import { HttpAdapterHost, Reflector } from '@nestjs/core';
import type { FastifyInstance, FastifyReply } from 'fastify';
import { Problem } from '../http/problem.js';
import type { TeamRequest } from '../http/team-request.js';
import { ACCESS, OPEN_TO_TOKENS, type AccessLevel } from './access.js';
import { Authenticator } from './authenticator.js';
import { RateLimit } from './rate-limit.js';

const UNCHECKED_BYTES = 64 * 1024;

const forbidden = (detail: string, code = 'forbidden') => new Problem(403, code, detail);

/** Guards every route. One that says nothing about access takes a team's key. */
@Injectable()
export class ApiKeyGuard implements CanActivate, OnModuleInit {
  constructor(
    private readonly reflector: Reflector,
    private readonly authenticator: Authenticator,
    private readonly rateLimit: RateLimit,
    private readonly host: HttpAdapterHost,
  ) {}

  /** Guards run once the body is in memory. Someone without a key must not get that far with a large one. */
  onModuleInit(): void {
    this.host.httpAdapter.getInstance<FastifyInstance>().addHook('onRequest', (request, _reply, done) => {
      const { 'content-length': length, 'transfer-encoding': chunked } = request.headers;
      if (chunked || Number(length) > UNCHECKED_BYTES)
        this.authenticator.identify(request.headers).then(() => done(), done);
      else done();
    });
  }

  async canActivate(context: ExecutionContext): Promise<boolean> {
    const level = this.reflector.getAllAndOverride<AccessLevel | undefined>(ACCESS, [
      context.getHandler(),
      context.getClass(),
    ]);
    if (level === 'open') return true;

    const request = context.getArgByIndex<TeamRequest>(0);
    const holder = await this.authenticator.identify(request.headers);
    if (holder.role === 'team') request.caller = holder.caller;
    if (level === 'admin' || level === 'metrics') {
      if (holder.role === 'admin' || holder.role === level) return true;
      throw forbidden('This route takes the admin key.');
    }
    if (holder.role !== 'team') throw forbidden("This route takes a team's key. Make one with POST /v1/admin/keys.");
    const { keyId, userId, readOnly } = holder.caller;
    if (userId !== undefined && !this.reflector.get<boolean>(OPEN_TO_TOKENS, context.getHandler())) {
      throw forbidden("This route takes a team's key, and not a user's token.");
    }
    const reads = level === 'read' || request.method === 'GET' || request.method === 'HEAD';
    if (readOnly && !reads) throw forbidden('This key or token may only read.', 'read_only_key');
    // Each user counts alone, so that a browser cannot use up the key of the app's backend.
    await this.rateLimit.count(userId === undefined ? keyId : `${keyId} ${userId}`);
    if (userId !== undefined)
      await this.authenticator.confine(holder.caller, request, context.getArgByIndex<FastifyReply>(1).raw);
    return true;
  }
}
