import { applyDecorators, createParamDecorator, SetMetadata, type ExecutionContext } from '@nestjs/common';
import { ApiSecurity } from '@nestjs/swagger';
import type { TeamRequest } from '../http/team-request.js';

/** Who may call a route. Unmarked, it takes a team's key, which must be able to write unless the route is a GET. */
export type AccessLevel = 'open' | 'admin' | 'metrics' | 'read';

export const ACCESS = 'access';

export const Access = (level: AccessLevel) =>
  applyDecorators(SetMetadata(ACCESS, level), ...(level === 'open' ? [ApiSecurity({})] : []));

/** The id of the team whose key made the request. */
export const TeamId = createParamDecorator((_: unknown, context: ExecutionContext) => {
  const { teamId } = context.getArgByIndex<TeamRequest>(0);
  if (teamId === undefined) throw new Error('TeamId is used on a route that takes no team key');
  return teamId;
});
