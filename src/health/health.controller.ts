import { Controller, Get, Header } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { setTimeout as sleep } from 'node:timers/promises';
import { Access } from '../auth/access.js';
import { Database } from '../database/database.js';
import { Route, Shows } from '../http/describe.js';
import { Problem } from '../http/problem.js';
import { Metrics } from '../observability/metrics.js';

const PATIENCE_MS = 2000;

class HealthView {
  @Shows(['ok'], 'Anything else is a 503.') status!: 'ok';
}

@ApiTags('Operations')
@Controller()
export class HealthController {
  constructor(
    private readonly database: Database,
    private readonly metrics: Metrics,
  ) {}

  @Get('health')
  @Access('open')
  @Route('Whether the service and its database answer', { answer: HealthView })
  async getHealth(): Promise<HealthView> {
    const probe = this.database.pool.query('SELECT 1').then(
      () => true,
      () => false,
    );
    if (await Promise.race([probe, sleep(PATIENCE_MS, false, { ref: false })])) return { status: 'ok' };
    throw new Problem(503, 'database_unavailable', 'The database does not answer.', { retryAfter: 1 });
  }

  @Get('health/ready')
  @Access('open')
  @Route('Readiness: the same as /health', { answer: HealthView })
  getReadiness(): Promise<HealthView> {
    return this.getHealth();
  }

  @Get('health/live')
  @Access('open')
  @Route('Liveness: whether the process answers, with or without its database', { answer: HealthView })
  getLiveness(): HealthView {
    return { status: 'ok' };
  }

  @Get('metrics')
  @Access('metrics')
  @Header('content-type', 'text/plain; version=0.0.4; charset=utf-8')
  @Route('Prometheus metrics', { mediaType: 'text/plain', description: 'Takes METRICS_KEY or the admin key.' })
  getMetrics(): Promise<string> {
    return this.metrics.registry.metrics();
  }
}
