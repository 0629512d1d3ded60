import { All, Controller, Req, Res } from '@nestjs/common';
import { ApiExcludeController } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { TeamId } from '../auth/access.js';
import type { TeamRequest } from '../http/team-request.js';
import { GatewayService } from './gateway.service.js';

export const GATEWAY_PREFIX = 'gateway';

/** Its paths and bodies are the providers', so OpenAPI does not describe them. docs/gateway.md does. */
@ApiExcludeController()
@Controller(GATEWAY_PREFIX)
export class GatewayController {
  constructor(private readonly gateway: GatewayService) {}

  @All('*')
  relay(@TeamId() teamId: number, @Req() request: TeamRequest, @Res() reply: FastifyReply): Promise<void> {
    return this.gateway.handle(teamId, request, reply);
  }
}
