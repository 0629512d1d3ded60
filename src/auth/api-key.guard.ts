import { Injectable, type CanActivate, type ExecutionContext, type OnModuleInit } from '@nestjs/common';
import { HttpAdapterHost, Reflector } from '@nestjs/core';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { Problem } from '../http/problem.js';
import type { TeamRequest } from '../http/team-request.js';
import { ACCESS, type AccessLevel } from './access.js';
import { KeysService, type Holder } from './keys.service.js';
import { RateLimit } from './rate-limit.js';

const UNCHECKED_BYTES = 64 * 1024;

const forbidden = (detail: string, code = 'forbidden') => new Problem(403, code, detail);

/** Guards every route. One that says nothing about access takes a team's key. */
@Injectable()
export class ApiKeyGuard implements CanActivate, OnModuleInit {
  constructor(
    private readonly reflector: Reflector,
    private readonly keys: KeysService,
    private readonly rateLimit: RateLimit,
    private readonly host: HttpAdapterHost,
  ) {}

  /** Guards run once the body is in memory. Someone without a key must not get that far with a large one. */
  onModuleInit(): void {
    this.host.httpAdapter.getInstance<FastifyInstance>().addHook('onRequest', (request, _reply, done) => {
      const { 'content-length': length, 'transfer-encoding': chunked } = request.headers;
      if (chunked || Number(length) > UNCHECKED_BYTES) this.holderOf(request).then(() => done(), done);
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
    const holder = await this.holderOf(request);
    if (level === 'admin' || level === 'metrics') {
      if (holder.role === 'admin' || holder.role === level) return true;
      throw forbidden('This route takes the admin key.');
    }
    if (holder.role !== 'team') throw forbidden("This route takes a team's key. Make one with POST /v1/admin/keys.");
    const reads = level === 'read' || request.method === 'GET' || request.method === 'HEAD';
    if (holder.readOnly && !reads) throw forbidden('This key may only read.', 'read_only_key');
    await this.rateLimit.count(holder.keyId);
    request.teamId = holder.teamId;
    request.keyId = holder.keyId;
    return true;
  }

  private async holderOf(request: FastifyRequest): Promise<Holder> {
    const [, key] = /^bearer +(\S+)$/i.exec(request.headers.authorization ?? '') ?? [];
    if (!key) throw new Problem(401, 'unauthorized', 'Send a key in the header "Authorization: Bearer KEY".');
    const holder = await this.keys.holderOf(key);
    if (!holder) throw new Problem(401, 'unauthorized', 'This key is unknown, or was revoked.');
    return holder;
  }
}
