import { Injectable, Logger, type OnModuleInit } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import type { ServerResponse } from 'node:http';
import { Settings } from '../config/settings.js';
import { Database } from '../database/database.js';
import { Notifications } from '../database/notifications.js';
import { Problem } from '../http/problem.js';
import type { Caller, TeamRequest } from '../http/team-request.js';
import type { ApiKey } from './api-key.entity.js';
import { KeysRepository } from './keys.repository.js';
import { hashOf } from './secrets.js';

export type Holder = { role: 'admin' | 'metrics' } | { role: 'team'; caller: Caller; expiresAt: Date | null };

/** A secret that a key has issued, with some of its rights. */
export interface Grant {
  key: ApiKey;
  userId: string;
  readOnly: boolean;
  expiresAt: Date;
}

export interface Delegations {
  find(hash: string): Promise<Grant | null>;
  /** Throws unless what the request's path names is the user's. */
  checkPath(caller: Caller, request: TeamRequest): Promise<void>;
}

const REVOKED = 'key revoked';
/** A replica that misses the notice of a revocation honours the key for this long at most. */
const TRUST_MS = 2000;
const USE_RECORDED_EVERY_MS = 60_000;
const SHORTEST_SAFE_KEY = 20;

const unauthorized = (detail: string) => new Problem(401, 'unauthorized', detail);

/** Says who holds a secret. */
@Injectable()
export class Authenticator implements OnModuleInit {
  private readonly logger = new Logger(Authenticator.name);
  private readonly fromSettings = new Map<string, Holder>();
  private readonly known = new LRUCache<string, Promise<Holder | undefined>>({ max: 10_000, ttl: TRUST_MS });
  private delegations?: Delegations;

  constructor(
    private readonly database: Database,
    private readonly keys: KeysRepository,
    private readonly notifications: Notifications,
    private readonly settings: Settings,
  ) {
    if (settings.METRICS_KEY) this.fromSettings.set(hashOf(settings.METRICS_KEY), { role: 'metrics' });
    if (settings.ADMIN_KEY) this.fromSettings.set(hashOf(settings.ADMIN_KEY), { role: 'admin' });
    notifications.subscribe(REVOKED, () => this.known.clear());
  }

  onModuleInit(): void {
    const { ADMIN_KEY } = this.settings;
    if (!ADMIN_KEY || ADMIN_KEY.length >= SHORTEST_SAFE_KEY) return;
    this.logger.warn(
      `ADMIN_KEY is short, and could be guessed. Use ${SHORTEST_SAFE_KEY} random characters or more, as from "openssl rand -hex 24".`,
    );
  }

  /** Where to look for a secret that is no key. */
  accept(delegations: Delegations): void {
    this.delegations = delegations;
  }

  /** Throws a 401 unless the headers hold a secret that is valid now. */
  async identify(headers: Record<string, string | string[] | undefined>): Promise<Holder> {
    // Behind the gateway, Authorization holds the provider's key.
    const secret = headers['threadkeep-key'] ?? /^bearer +(\S+)$/i.exec(String(headers.authorization))?.[1];
    if (!secret) throw unauthorized('Send a key in the header "Authorization: Bearer KEY", or "Threadkeep-Key: KEY".');
    const holder = await this.holderOf(hashOf(String(secret)));
    if (!holder) throw unauthorized('This key is unknown, or was revoked.');
    const expiresAt = holder.role === 'team' && holder.expiresAt;
    if (expiresAt && expiresAt.getTime() <= Date.now())
      throw unauthorized(`This key or token expired at ${expiresAt.toISOString()}.`);
    return holder;
  }

  /** Keeps a user's request to that user's threads, and cuts off a stream that outlasts its token. */
  async confine(caller: Caller, request: TeamRequest, response: ServerResponse): Promise<void> {
    await this.delegations?.checkPath(caller, request);
    if (response.closed) return;
    const cutIfRefused = (error: unknown) => error instanceof Problem && response.destroy();
    const timer = setInterval(() => void this.identify(request.headers).catch(cutIfRefused), TRUST_MS / 2);
    response.once('close', () => clearInterval(timer));
  }

  /** Call it once a revocation is committed. */
  forgetAll(): Promise<void> {
    return this.notifications.announce(REVOKED);
  }

  private holderOf(hash: string): Holder | Promise<Holder | undefined> {
    const known = this.fromSettings.get(hash) ?? this.known.get(hash);
    if (known) return known;
    const lookup = this.lookUp(hash);
    this.known.set(hash, lookup);
    lookup.catch(() => this.known.delete(hash));
    return lookup;
  }

  private async lookUp(hash: string): Promise<Holder | undefined> {
    const own = await this.keys.findByHash(this.database.pool, hash);
    const grant = own ? { ...own, key: own, userId: undefined } : await this.delegations?.find(hash);
    if (!grant) return undefined;
    const { key, userId, readOnly, expiresAt } = grant;
    // Setting ADMIN_KEY retires the admin key that the first start made.
    if (!key.team) return this.settings.ADMIN_KEY ? undefined : { role: 'admin' };
    if (!expiresAt || expiresAt.getTime() > Date.now()) this.noteUse(key);
    const caller = { teamId: key.team.id, team: key.team.name, keyId: key.id, readOnly, userId };
    return { role: 'team', caller, expiresAt };
  }

  /** No request waits for this write, or fails with it. */
  private noteUse(key: ApiKey): void {
    if (Date.now() - (key.lastUsedAt?.getTime() ?? 0) < USE_RECORDED_EVERY_MS) return;
    this.keys.markUsed(this.database.pool, key).catch(() => undefined);
  }
}
