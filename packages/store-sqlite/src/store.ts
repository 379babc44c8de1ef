import {
  LIMITS,
  type NewAttachment,
  type NewEntry,
  type ReadOptions,
  type Signal,
  type Store,
  StoreError,
} from '@ringi/core';
import { Bell } from './bell.ts';
import { batchLength, Connection, type Extent, type SqliteOptions, sqliteCode, WrongFile } from './database.ts';

export interface SqliteStoreOptions extends SqliteOptions {
  /** Fails if the file is not there, instead of creating it. */
  mustExist?: boolean;
}

const LAYOUT = {
  applicationId: 0x726e6773,
  synchronous: 'FULL',
  // Syncing a log that is being overwritten costs half as much as syncing one that grows.
  checkpointPages: 400,
  schema: `
    CREATE TABLE entries (log TEXT NOT NULL, slot INTEGER NOT NULL, label TEXT NOT NULL, bytes BLOB NOT NULL, UNIQUE (log, slot));
    CREATE TABLE blobs (log TEXT NOT NULL, digest TEXT NOT NULL, bytes BLOB NOT NULL, UNIQUE (log, digest));
    CREATE TABLE signals (log TEXT NOT NULL, slot INTEGER NOT NULL, name TEXT NOT NULL, PRIMARY KEY (log, slot, name)) WITHOUT ROWID`,
} as const;

const BATCH_SLOTS = 2000;
const EXTENT =
  'SELECT count(*), max(slot), total(octet_length(bytes)) FROM entries WHERE log = ? AND slot >= ? AND slot < ?';
const BYTES = `SELECT iif(length(bytes) > ${LIMITS.entryBytes}, zeroblob(${LIMITS.entryBytes + 1}), CAST(bytes AS BLOB))
  FROM entries WHERE log = ? AND slot >= ? ORDER BY slot LIMIT +?`;
/** One past the limit can be no entry's attachment, so it is never loaded. */
const BLOB = `SELECT CAST(bytes AS BLOB) FROM blobs WHERE log = ? AND digest = ? AND octet_length(bytes) <= ${LIMITS.blobBytes}`;

function storeError(path: string, error: unknown): unknown {
  const code = sqliteCode(error) ?? '';
  const reason = error instanceof Error ? error.message : '';
  const fail = (fault: StoreError['fault'], message: string, hint: string): StoreError =>
    new StoreError(fault, message, { hint, cause: error });
  if (error instanceof WrongFile || /NOTADB|CORRUPT/.test(code)) {
    return fail(
      'missing',
      `${path} is not a usable ringi store: ${reason}.`,
      'Check the path. If the file is damaged, move it away and run `ringi repair`.',
    );
  }
  if (code.startsWith('SQLITE_CANTOPEN') || reason.includes('directory does not exist')) {
    return fail(
      'missing',
      `Cannot open the store ${path}.`,
      'Check that it exists and that its folder is writable. If it was deleted, run `ringi repair`.',
    );
  }
  if (/READONLY|PERM/.test(code))
    return fail('denied', `cannot write ${path}`, 'Make the file and its folder writable.');
  if (code === 'SQLITE_FULL')
    return fail('denied', `cannot write ${path}: the disk is full.`, 'Free some space, then try again.');
  if (code.startsWith('SQLITE_BUSY'))
    return fail('unreachable', `Another process keeps ${path} locked.`, 'End that process, then try again.');
  if (code.startsWith('SQLITE_IOERR'))
    return fail('denied', `cannot use ${path}: ${reason}.`, 'Check the disk and its free space, then try again.');
  return error;
}

async function collect(attachment: NewAttachment): Promise<Uint8Array> {
  const chunks: Uint8Array[] = [];
  for await (const chunk of attachment.open()) chunks.push(chunk);
  return chunks.length === 1 && chunks[0] ? chunks[0] : Buffer.concat(chunks);
}

/** Rows that once moved between pages left copies there, which deleting them does not reach. */
function rewrite(db: Connection): void {
  try {
    db.exec('PRAGMA temp_store = FILE; VACUUM');
  } catch (error) {
    // Deleting a room must work on a full disk.
    if (sqliteCode(error) !== 'SQLITE_FULL') throw error;
  } finally {
    db.exec('PRAGMA temp_store = MEMORY');
  }
}

/** Every log of a hub in one SQLite file, which the processes of one machine can share. */
export function sqliteStore(path: string, options: SqliteStoreOptions = {}): Store {
  const bell = new Bell(`${path}-bell`);
  let connection: Connection | undefined;
  let closed = false;

  function use<T>(work: (db: Connection) => T): T {
    try {
      if (closed) throw new StoreError('denied', `The store ${path} is closed.`);
      connection ??= new Connection(path, LAYOUT, options);
      return work(connection);
    } catch (error) {
      throw storeError(path, error);
    }
  }

  function addSignals(db: Connection, log: string, signals: readonly Signal[]): void {
    for (const { slot, name } of signals) db.run('INSERT OR IGNORE INTO signals VALUES (?, ?, ?)', log, slot, name);
  }

  function insert(db: Connection, log: string, slot: number, { label, bytes, signals }: NewEntry): boolean {
    if (db.run('INSERT OR IGNORE INTO entries VALUES (?, ?, ?, ?)', log, slot, label, bytes) === 0) return false;
    addSignals(
      db,
      log,
      signals.map((name) => ({ slot, name })),
    );
    return true;
  }

  async function appendMany(log: string, from: number, entries: readonly NewEntry[]): Promise<number> {
    // Attachments go first and one at a time: an entry never names one that is not there, and memory holds only one.
    for (const { attachments } of entries) {
      for (const attachment of attachments) {
        const bytes = await collect(attachment);
        const upsert =
          'INSERT INTO blobs VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET bytes = excluded.bytes WHERE bytes != excluded.bytes';
        use((db) => db.run(upsert, log, attachment.digest, bytes));
      }
    }
    const taken = use((db) =>
      db.transaction('IMMEDIATE', () => entries.findIndex((entry, index) => !insert(db, log, from + index, entry))),
    );
    if (taken !== 0) bell.ring();
    return taken < 0 ? entries.length : taken;
  }

  function readBatch(db: Connection, log: string, from: number, limit: number): { slots: Uint8Array[]; more: boolean } {
    let found = 0;
    const count = batchLength(from, limit, (end) => {
      const extent = db.row<Extent>(EXTENT, log, from, end);
      found ||= extent?.[0] ?? 0;
      return extent;
    });
    return { slots: db.column<Buffer>(BYTES, log, from, count), more: count > 0 && (count < found || count === limit) };
  }

  return {
    appendMany,
    append: async (log, slot, entry): Promise<'stored' | 'taken'> =>
      (await appendMany(log, slot, [entry])) === 1 ? 'stored' : 'taken',

    async *read(
      log: string,
      from: number,
      { limit = Number.POSITIVE_INFINITY, stop }: ReadOptions = {},
    ): AsyncIterable<Uint8Array[]> {
      for (let next = from; next < from + limit && !stop?.aborted; ) {
        const { slots, more } = use((db) =>
          db.transaction('DEFERRED', () => readBatch(db, log, next, Math.min(BATCH_SLOTS, from + limit - next))),
        );
        if (slots.length > 0) yield slots;
        if (!more) return;
        next += slots.length;
      }
    },

    async blob(log: string, _slot: number, digest: string): Promise<AsyncIterable<Uint8Array> | undefined> {
      const row = use((db) => db.row<[Buffer]>(BLOB, log, digest));
      return row && chunksOf(row);
    },

    changed: (log, after, stop): Promise<void> =>
      bell.until(
        () => use((db) => db.row('SELECT 1 FROM entries WHERE log = ? AND slot = ?', log, after + 1) !== undefined),
        stop,
      ),

    async erase(log: string): Promise<void> {
      use((db) => {
        db.exec('PRAGMA secure_delete = ON');
        db.transaction('IMMEDIATE', () => {
          for (const table of ['entries', 'blobs', 'signals']) db.run(`DELETE FROM ${table} WHERE log = ?`, log);
        });
        rewrite(db);
        db.exec('PRAGMA wal_checkpoint(TRUNCATE)');
      });
    },

    signals: {
      list: async (log): Promise<Signal[]> =>
        use((db) => db.rows<[number, string]>('SELECT slot, name FROM signals WHERE log = ?', log)).map(
          ([slot, name]) => ({ slot, name }),
        ),
      add: async (log, signals): Promise<void> =>
        use((db) => db.transaction('IMMEDIATE', () => addSignals(db, log, signals))),
    },

    async close(): Promise<void> {
      closed = true;
      connection?.close();
      bell.close();
    },
  };
}

async function* chunksOf(chunks: Uint8Array[]): AsyncIterable<Uint8Array> {
  yield* chunks;
}
