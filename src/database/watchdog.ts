import { Injectable, Logger, type OnApplicationShutdown, type OnModuleInit } from '@nestjs/common';
import type pg from 'pg';
import { Database } from './database.js';
import { Silence, StandingConnection } from './standing-connection.js';

/**
 * A frozen server or a dead network closes nothing, so queries would wait for ever. A query timeout cannot tell
 * that from honest long work; the silence of a connection that only ever asks `SELECT 1` can.
 */
@Injectable()
export class Watchdog implements OnModuleInit, OnApplicationShutdown {
  private readonly logger = new Logger(Watchdog.name);
  private readonly pooled = new Set<pg.PoolClient>();
  private readonly probe?: StandingConnection;

  constructor(database: Database) {
    if (!database.server) return;
    database.connections
      .on('acquire', (client) => this.pooled.add(client))
      .on('remove', (client) => this.pooled.delete(client));
    this.probe = new StandingConnection(database.server, { lost: (error) => this.cutIfSilent(error) });
  }

  async onModuleInit(): Promise<void> {
    await this.probe?.start();
  }

  onApplicationShutdown(): void {
    this.probe?.stop();
  }

  /** Their queries fail as on any lost connection, and the pool makes new ones. */
  private cutIfSilent(error: Error): void {
    if (!(error instanceof Silence) || !this.pooled.size) return;
    this.logger.warn(`The database does not answer, so ${this.pooled.size} connections are closed.`);
    for (const client of this.pooled) client.connection.stream.destroy();
  }
}
