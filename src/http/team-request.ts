import type { FastifyRequest } from 'fastify';

/** A request after the guards. Whatever authenticates a team says here which one it is. */
export interface TeamRequest extends FastifyRequest {
  teamId?: number;
  keyId?: string;
}
