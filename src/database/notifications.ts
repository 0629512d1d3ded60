import { Injectable, Logger, type OnApplicationShutdown, type OnModuleInit } from '@nestjs/common';
import { randomUUID } from 'node:crypto';
import { EventEmitter } from 'node:events';
import pg from 'pg';
import { Settings } from '../config/settings.js';
import { Database } from './database.js';

const CHANNEL = 'threadkeep';
const RETRY_MS = 500;

/**
 * Tells every replica that something changed. A notice carries no data and may be lost, so it only makes
 * a listener look at the database sooner than it would have.
 */
@Injectable()
export class Notifications implements OnModuleInit, OnApplicationShutdown {
  private readonly logger = new Logger(Notifications.name);
  private readonly topics = new EventEmitter().setMaxListeners(0);
  private readonly replica = randomUUID();
  private readonly url?: string;
  private client?: pg.Client;
  private retry?: NodeJS.Timeout;
  private stopped = false;

  constructor(
    private readonly database: Database,
    settings: Settings,
  ) {
    this.url = settings.DATABASE_URL && (settings.DATABASE_LISTEN_URL ?? settings.DATABASE_URL);
  }

  async onModuleInit(): Promise<void> {
    if (this.url) await this.listen(true);
  }

  onApplicationShutdown(): void {
    this.stopped = true;
    clearTimeout(this.retry);
    void this.client?.end();
  }

  /** Returns the function that unsubscribes. */
  subscribe(topic: string, listener: () => void): () => void {
    this.topics.on(topic, listener);
    return () => this.topics.off(topic, listener);
  }

  /** Call it once the change is committed. It never fails. */
  async announce(topic: string): Promise<void> {
    this.topics.emit(topic);
    if (!this.url) return;
    await this.database.pool.query('SELECT pg_notify($1, $2)', [CHANNEL, this.replica + topic]).catch(() => undefined);
  }

  private async listen(wasWell: boolean): Promise<void> {
    const client = new pg.Client({ connectionString: this.url, keepAlive: true, connectionTimeoutMillis: 3000 });
    this.client = client;
    let lost = false;
    const reconnect = (error: Error) => {
      if (lost || this.stopped) return;
      lost = true;
      if (wasWell) this.logger.warn(`No LISTEN connection, so readers poll until it is back: ${error.message}`);
      void client.end();
      this.retry = setTimeout(() => void this.listen(false), RETRY_MS);
    };
    client.on('error', reconnect).on('notification', ({ payload = '' }) => {
      if (!payload.startsWith(this.replica)) this.topics.emit(payload.slice(this.replica.length));
    });
    try {
      await client.connect();
      await client.query(`LISTEN ${CHANNEL}`);
      wasWell = true;
      for (const topic of this.topics.eventNames()) this.topics.emit(topic);
    } catch (error) {
      reconnect(error as Error);
    }
  }
}
