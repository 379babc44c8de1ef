import { appendFileSync, statSync } from 'node:fs';
import Database from 'better-sqlite3';

export interface SqliteOptions {
  /** Loads `better_sqlite3.node`, for a bundle, in which better-sqlite3 cannot look for it. */
  addon?(): object;
}

export interface ReplicaOptions extends SqliteOptions {
  /**
   * Whether `process.exit` is about to follow. Closing then leaves a short write-ahead log for the next process, which
   * saves four syncs; otherwise it leaves an empty one. A store is always closed in full, since people back it up as
   * one file.
   */
  exiting?(): boolean;
}

interface Layout {
  /** Tells our files from other programs', and a store from a replica. */
  applicationId: number;
  schema: string;
  synchronous: 'FULL' | 'NORMAL';
  /** How long the write-ahead log grows before it is copied into the file. */
  checkpointPages: number;
}

const FORMAT_VERSION = 1;
/** Long enough to outwait another process that is rebuilding a large room. */
const BUSY_TIMEOUT_MS = 120_000;

/** Whoever opens the file next reads the whole of such a log. */
const LEFT_LOG_BYTES = 256 * 1024;

export class WrongFile extends Error {}

/**
 * One connection, with statements prepared on first use: a command that runs once needs few of them.
 * Write `LIMIT +?`, because with a bare parameter there SQLite plans the statement again at every call.
 */
export class Connection {
  readonly #db: Database.Database;
  readonly #exiting: ReplicaOptions['exiting'];
  readonly #statements = new Map<string, Database.Statement>();

  constructor(path: string, layout: Layout, options: ReplicaOptions & { mustExist?: boolean }) {
    const { addon, exiting, mustExist = false } = options;
    this.#exiting = exiting;
    // It takes the loaded addon as well as a path, though its types say only the path.
    const nativeBinding = addon?.() as string | undefined;
    this.#db = new Database(path, { nativeBinding, fileMustExist: mustExist, timeout: BUSY_TIMEOUT_MS });
    try {
      // A statement that writes many rows keeps a journal of its own, which would otherwise spill to a file.
      this.#db.exec(
        `PRAGMA synchronous = ${layout.synchronous}; PRAGMA fullfsync = 1; PRAGMA temp_store = MEMORY; PRAGMA wal_autocheckpoint = ${layout.checkpointPages}`,
      );
      if (!this.#isLaidOut(layout)) this.#layOut(layout);
    } catch (error) {
      this.#db.close();
      throw error;
    }
  }

  get open(): boolean {
    return this.#db.open;
  }

  get inTransaction(): boolean {
    return this.#db.inTransaction;
  }

  run(sql: string, ...values: unknown[]): number {
    return this.#prepare(sql).run(...values).changes;
  }

  /** The first row, as an array of its columns. */
  row<T extends unknown[]>(sql: string, ...values: unknown[]): T | undefined {
    return this.#prepare(sql).get(...values) as T | undefined;
  }

  rows<T extends unknown[]>(sql: string, ...values: unknown[]): T[] {
    return this.#prepare(sql).all(...values) as T[];
  }

  /** The only column of every row. */
  column<T>(sql: string, ...values: unknown[]): T[] {
    return this.#prepare(sql)
      .pluck()
      .all(...values) as T[];
  }

  exec(sql: string): void {
    this.#db.exec(sql);
  }

  /** Inside another transaction, it simply becomes part of that one. */
  transaction<T>(mode: 'IMMEDIATE' | 'DEFERRED', body: () => T): T {
    if (this.#db.inTransaction) return body();
    this.run(mode === 'IMMEDIATE' ? 'BEGIN IMMEDIATE' : 'BEGIN');
    try {
      const result = body();
      this.run('COMMIT');
      return result;
    } catch (error) {
      // After some errors, such as a full disk, SQLite has already rolled back.
      if (this.#db.inTransaction) this.run('ROLLBACK');
      throw error;
    }
  }

  /** `beforehand` runs unless the write-ahead log is left as it is. */
  close(beforehand?: () => void): void {
    const path = `${this.#db.name}-wal`;
    const log = this.#exiting && statSync(path, { throwIfNoEntry: false });
    if (log && log.size <= LEFT_LOG_BYTES && this.#exiting?.()) return;
    if (this.open) beforehand?.();
    this.#db.close();
    try {
      // SQLite applies any log that it finds. So a backup must always hold one, to overwrite a later log when put back.
      if (log) appendFileSync(path, '');
    } catch {
      // The command's work is done, even on a full disk.
    }
  }

  #prepare(sql: string): Database.Statement {
    let statement = this.#statements.get(sql);
    if (!statement) {
      statement = this.#db.prepare(sql);
      if (statement.reader) statement.raw();
      this.#statements.set(sql, statement);
    }
    return statement;
  }

  #isLaidOut({ applicationId }: Layout): boolean {
    const [id, version = 0, tables] = this.transaction('DEFERRED', () =>
      ['PRAGMA application_id', 'PRAGMA user_version', 'PRAGMA schema_version'].map(
        (sql) => this.row<[number]>(sql)?.[0],
      ),
    );
    if (id === applicationId && version > FORMAT_VERSION)
      throw new WrongFile(`it has format ${version}, from a newer ringi`);
    if (id !== applicationId && (id !== 0 || tables !== 0)) throw new WrongFile('it is a database of another kind');
    return id === applicationId;
  }

  #layOut(layout: Layout): void {
    this.#enterWalMode();
    this.transaction('IMMEDIATE', () => {
      if (this.#isLaidOut(layout)) return;
      this.#db.exec(
        `${layout.schema}; PRAGMA application_id = ${layout.applicationId}; PRAGMA user_version = ${FORMAT_VERSION}`,
      );
    });
  }

  /** When two processes both switch a new file, SQLite fails one at once instead of letting it wait. */
  #enterWalMode(): void {
    for (const deadline = Date.now() + BUSY_TIMEOUT_MS; ; ) {
      try {
        this.#db.exec('PRAGMA journal_mode = WAL');
        return;
      } catch (error) {
        if (sqliteCode(error) !== 'SQLITE_BUSY' || Date.now() > deadline) throw error;
      }
    }
  }
}

export const corrupt = (reason: string): Error => new Database.SqliteError(reason, 'SQLITE_CORRUPT');

export const sqliteCode = (error: unknown): string | undefined =>
  error instanceof Database.SqliteError ? error.code : undefined;

/** What a query finds among some slots in a row: how many, the highest, and their bytes in all. */
export type Extent = [count: number, last: number, bytes: number];

/** How many slots from `from` on make one batch: no gap, at most `limit`, and within its size unless only one. */
export function batchLength(from: number, limit: number, extentBelow: (end: number) => Extent | undefined): number {
  for (let wanted = limit; ; ) {
    const [count = 0, last = 0, bytes = 0] = extentBelow(from + wanted) ?? [];
    const gapless = last === from + count - 1;
    if (count === 0 || (gapless && (count === 1 || bytes <= BATCH_BYTES))) return count;
    wanted = gapless ? Math.ceil((count * BATCH_BYTES) / bytes / 2) : Math.floor((last - from + 1) / 2);
  }
}

const BATCH_BYTES = 2 * 1024 * 1024;
