// The column types that the entities use. Names are snake_case in SQL and camelCase in code.
import { Column, type ColumnOptions, type EntityMetadata } from 'typeorm';

const snakeCase = (name: string) => name.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`);

const column =
  (base: ColumnOptions) =>
  (options: ColumnOptions = {}): PropertyDecorator =>
  (target, key) =>
    Column({ name: snakeCase(String(key)), ...base, ...options })(target, key);

export const TextColumn = column({ type: 'text' });
export const IntColumn = column({ type: 'integer' });
export const BigColumn = column({ type: 'bigint' });
export const FloatColumn = column({ type: 'double precision' });
export const FlagColumn = column({ type: 'boolean' });
/** Milliseconds, so that a JavaScript date holds the exact value. */
export const TimeColumn = column({ type: 'timestamptz', precision: 3 });
export const IdentityColumn = column({
  type: 'bigint',
  primary: true,
  generated: 'identity',
  generatedIdentity: 'ALWAYS',
});

export const NULLABLE = { nullable: true };
export const PRIMARY = { primary: true };
export const DEFAULT_NOW = { default: () => 'now()' };
export const CASCADE = { onDelete: 'CASCADE' } as const;

/** For an index that TypeORM cannot describe, and the migration makes. */
export const BY_MIGRATION = { synchronize: false } as const;

/** An entity's columns under their names in code, for queries where the builder would cost more than the query. */
export const selectList = ({ metadata }: { metadata: EntityMetadata }, except: string[] = []): string =>
  metadata.columns
    .filter(({ propertyName }) => !except.includes(propertyName))
    .map(({ databaseName, propertyName }) => `${databaseName} AS "${propertyName}"`)
    .join();

/** A `text` column refuses NUL, and UTF-8 cannot hold half a surrogate pair. */
export const storable = (text: string): string => text.replaceAll('\0', ' ').toWellFormed();
