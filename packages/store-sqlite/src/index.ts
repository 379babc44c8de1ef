export type { SqliteOptions } from './database.ts';
export { type SqliteStoreOptions, sqliteStore } from './store.ts';
