import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { hash as digest, randomBytes, randomUUID } from 'node:crypto';
import { Settings } from '../config/settings.js';
import { Database, type Db } from '../database/database.js';
import { Notifications } from '../database/notifications.js';
import { decodeCursor, pageOf, type Page } from '../http/paging.js';
import { notFound } from '../http/problem.js';
import type { ApiKey } from './api-key.entity.js';
import { keyView, type KeyInput, type KeysQuery, type KeyView, type NewKeyView } from './keys.dto.js';
import { KeysRepository } from './keys.repository.js';
import { TeamsRepository } from './teams.repository.js';

export type Holder = { role: 'admin' | 'metrics' } | { role: 'team'; keyId: string; teamId: number; readOnly: boolean };

const REVOKED = 'key revoked';
/** A replica that misses the notice of a revocation honours the key for this long at most. */
const TRUST_MS = 2000;

const hashOf = (key: string) => digest('sha256', key);

@Injectable()
export class KeysService {
  private readonly fromSettings = new Map<string, Holder>();
  private readonly known = new LRUCache<string, Promise<Holder | undefined>>({ max: 10_000, ttl: TRUST_MS });

  constructor(
    private readonly database: Database,
    private readonly keys: KeysRepository,
    private readonly teams: TeamsRepository,
    private readonly notifications: Notifications,
    private readonly settings: Settings,
  ) {
    if (settings.METRICS_KEY) this.fromSettings.set(hashOf(settings.METRICS_KEY), { role: 'metrics' });
    if (settings.ADMIN_KEY) this.fromSettings.set(hashOf(settings.ADMIN_KEY), { role: 'admin' });
    notifications.subscribe(REVOKED, () => this.known.clear());
  }

  holderOf(key: string): Holder | Promise<Holder | undefined> {
    const hash = hashOf(key);
    const known = this.fromSettings.get(hash) ?? this.known.get(hash);
    if (known) return known;
    const lookup = this.keys.findByHash(this.database.pool, hash).then((found) => this.holderOfStored(found));
    this.known.set(hash, lookup);
    lookup.catch(() => this.known.delete(hash));
    return lookup;
  }

  create(input: KeyInput): Promise<NewKeyView> {
    return this.database.transaction((tx) => this.createIn(tx, input));
  }

  /** Without ADMIN_KEY, the first start makes an admin key and a key for the team `default`. */
  async createFirst(): Promise<{ adminKey: string; teamKey: string } | undefined> {
    if (this.settings.ADMIN_KEY) return undefined;
    return this.database.transaction(async (tx) => {
      const { key, row } = mint('tk_admin');
      if (!(await this.keys.insert(tx, { ...row, teamId: null, name: null, readOnly: false }))) return undefined;
      return { adminKey: key, teamKey: (await this.createIn(tx, { team: 'default' })).key };
    });
  }

  async get(id: string): Promise<KeyView> {
    const key = await this.keys.findWithTeam(this.database.pool, id);
    if (!key?.team) throw notFound('key');
    return keyView(key, key.team.name);
  }

  async list({ team, cursor, limit }: KeysQuery): Promise<Page<KeyView>> {
    const [after = 0] = decodeCursor(cursor);
    const keys = await this.keys.list(this.database.pool, team, after, limit + 1);
    return pageOf(
      keys,
      limit,
      (key) => [key.pk],
      (key) => keyView(key, key.team?.name ?? ''),
    );
  }

  async revoke(id: string): Promise<void> {
    if (!(await this.keys.delete(this.database.pool, id))) throw notFound('key');
    await this.notifications.announce(REVOKED);
  }

  private async createIn(tx: Db, { team, name, readOnly = false }: KeyInput): Promise<NewKeyView> {
    const { key, row } = mint('tk');
    const stored = { ...row, teamId: (await this.teams.ensure(tx, team)).id, name: name ?? null, readOnly };
    const createdAt = (await this.keys.insert(tx, stored)) ?? new Date();
    return { ...keyView({ ...stored, createdAt }, team), key };
  }

  private holderOfStored(key: ApiKey | null): Holder | undefined {
    if (!key) return undefined;
    if (key.teamId !== null) return { role: 'team', keyId: key.id, teamId: key.teamId, readOnly: key.readOnly };
    // Setting ADMIN_KEY retires the admin key that the first start made.
    return this.settings.ADMIN_KEY ? undefined : { role: 'admin' };
  }
}

function mint(prefix: string) {
  const key = `${prefix}_${randomBytes(24).toString('hex')}`;
  return { key, row: { id: randomUUID(), hash: hashOf(key), hint: key.slice(-4) } };
}
