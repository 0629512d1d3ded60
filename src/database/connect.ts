import pg from 'pg';
import { DataSource, MigrationExecutor, type DataSourceOptions } from 'typeorm';
import type { Settings } from '../config/settings.js';
import { StartError } from '../config/start-error.js';
import type { EmbeddedDatabase } from './embedded.js';

export type Schema = Pick<DataSourceOptions, 'entities' | 'migrations'>;

const OLDEST_SERVER = 15;
const CONNECT_TIMEOUT_MS = 3000;
/** A new connection costs several appends, and starts without plans. */
const KEEP_IDLE_MS = 5 * 60 * 1000;

/** A data source that also closes the embedded database, if it has one. */
class OwningDataSource extends DataSource {
  constructor(
    options: DataSourceOptions,
    private readonly embedded?: EmbeddedDatabase,
  ) {
    super(options);
  }

  override async destroy(): Promise<void> {
    await super.destroy();
    await this.embedded?.close();
  }
}

export async function createDataSource(settings: Settings, schema: Schema): Promise<DataSource> {
  const common = { type: 'postgres', driver: pg, parseInt8: true, installExtensions: false, ...schema } as const;
  if (settings.DATABASE_URL) {
    return new OwningDataSource({
      ...common,
      url: settings.DATABASE_URL,
      applicationName: 'threadkeep',
      poolSize: settings.DATABASE_POOL_SIZE,
      connectTimeoutMS: CONNECT_TIMEOUT_MS,
      extra: { keepAlive: true, keepAliveInitialDelayMillis: 10_000, idleTimeoutMillis: KEEP_IDLE_MS },
    });
  }
  // Loaded only here: a service on a PostgreSQL server should not pay for it.
  const { openEmbedded } = await import('./embedded.js');
  const embedded = await openEmbedded(settings.DATA_DIR);
  const extra = { ...embedded.pool, ssl: false };
  return new OwningDataSource({ ...common, username: 'postgres', database: 'postgres', extra }, embedded);
}

/** Connects, and brings the schema up to date. */
export async function openDatabase(settings: Settings, schema: Schema): Promise<DataSource> {
  const dataSource = await createDataSource(settings, schema);
  try {
    await dataSource.initialize();
  } catch (error) {
    const { message, code } = error as NodeJS.ErrnoException;
    throw new StartError(`cannot connect to the database at DATABASE_URL: ${message || code}`);
  }
  try {
    await checkServer(dataSource);
    await migrate(dataSource);
  } catch (error) {
    await dataSource.destroy();
    throw error instanceof StartError
      ? error
      : new StartError(`cannot migrate the database: ${(error as Error).message}`);
  }
  return dataSource;
}

async function checkServer(dataSource: DataSource): Promise<void> {
  const [{ major, encoding }] = await dataSource.query<[{ major: number; encoding: string }]>(
    `SELECT current_setting('server_version_num')::int / 10000 AS major, current_setting('server_encoding') AS encoding`,
  );
  if (major < OLDEST_SERVER)
    throw new StartError(`the database is PostgreSQL ${major}; ${OLDEST_SERVER} or later is needed`);
  if (encoding !== 'UTF8')
    throw new StartError(`the database's encoding is ${encoding}; create it with ENCODING 'UTF8'`);
}

/** Replicas that start together queue on the lock, and all but the first find nothing to do. */
async function migrate(dataSource: DataSource): Promise<void> {
  await dataSource.transaction(async (tx) => {
    await tx.query(`SELECT pg_advisory_xact_lock(hashtext('threadkeep migrations'))`);
    await new MigrationExecutor(dataSource, tx.queryRunner).executePendingMigrations();
  });
}
