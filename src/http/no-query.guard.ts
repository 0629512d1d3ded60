import { Injectable, type CanActivate, type ExecutionContext } from '@nestjs/common';
import { ROUTE_ARGS_METADATA, RouteParamtypes } from '@nestjs/common/internal';
import type { FastifyRequest } from 'fastify';
import { invalid } from './problem.js';

/** InputPipe sees a query only if the route takes one. Elsewhere, `?dryRun=true` would be ignored and data deleted. */
@Injectable()
export class NoQueryGuard implements CanActivate {
  canActivate(context: ExecutionContext): boolean {
    const { query, url } = context.getArgByIndex<FastifyRequest>(0);
    const [name] = url.startsWith('/v1/') ? Object.keys(query as object) : [];
    if (name === undefined || takesQuery(context)) return true;
    throw invalid(`${name.slice(0, 100)} is in the URL, but this route takes no query. Options go in the JSON body.`);
  }
}

function takesQuery(context: ExecutionContext): boolean {
  const taken = Reflect.getMetadata(ROUTE_ARGS_METADATA, context.getClass(), context.getHandler().name) as
    object | undefined;
  return Object.keys(taken ?? {}).some((key) => key.startsWith(`${RouteParamtypes.QUERY}:`));
}
