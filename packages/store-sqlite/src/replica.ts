import type { AcceptedSlot, Blobs, Head, Range, Replica, Rows, TextIndex } from '@ringi/core';
import { batchLength, Connection, corrupt, type Extent, type ReplicaOptions } from './database.ts';
import { LogTie, TIE_SCHEMA } from './log-tie.ts';

export type { ReplicaOptions };

const LAYOUT = {
  applicationId: 0x726e6772,
  // What a power cut takes from a replica, the next catch-up brings back. The outbox asks for more.
  synchronous: 'NORMAL',
  // The same index pages change again and again, and each checkpoint copies them once.
  checkpointPages: 8000,
  schema: `
    CREATE TABLE slots (slot INTEGER PRIMARY KEY, hash TEXT NOT NULL, forged INTEGER NOT NULL, bytes BLOB NOT NULL);
    CREATE TABLE rows (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
    CREATE TABLE notes (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
    CREATE TABLE blobs (digest TEXT NOT NULL UNIQUE, bytes BLOB NOT NULL);
    CREATE TABLE holds (digest TEXT NOT NULL, holder TEXT NOT NULL, PRIMARY KEY (holder, digest), UNIQUE (digest, holder)) WITHOUT ROWID;
    CREATE TABLE indexed (last INTEGER NOT NULL);
    CREATE VIRTUAL TABLE words USING fts5(text, content = '', detail = none, columnsize = 0, tokenize = ascii);
    CREATE VIRTUAL TABLE terms USING fts5vocab(words, instance);
    ${TIE_SCHEMA}`,
} as const;

const ROWS_A_STATEMENT = 50;
const EXTENT = 'SELECT count(*), max(slot), total(length(bytes)) FROM slots WHERE slot >= ? AND slot < ?';

function rowsIn(db: Connection, table: 'rows' | 'notes'): Rows {
  const select = `SELECT value FROM ${table} WHERE key = ?`;
  const upsert = `INSERT OR REPLACE INTO ${table} VALUES (?, ?)`;
  const upsertMany = upsert + ', (?, ?)'.repeat(ROWS_A_STATEMENT - 1);
  const remove = `DELETE FROM ${table} WHERE key = ?`;
  const forwards = `SELECT key, value FROM ${table} WHERE key >= ? AND key < ? ORDER BY key LIMIT +?`;
  const backwards = `SELECT key, value FROM ${table} WHERE key >= ? AND key < ? ORDER BY key DESC LIMIT +?`;
  return {
    get<T>(key: string): T | undefined {
      const row = db.row<[string]>(select, key);
      return row && JSON.parse(row[0]);
    },
    put: (key, value): void => void db.run(upsert, key, JSON.stringify(value)),
    putAll(rows): void {
      // In key order, each row lands on or beside the page of the one before.
      if (rows.length > ROWS_A_STATEMENT) rows.sort((a, b) => (a[0] < b[0] ? -1 : 1));
      let values: string[] = [];
      for (const [key, value] of rows) {
        if (values.push(key, JSON.stringify(value)) < 2 * ROWS_A_STATEMENT) continue;
        db.run(upsertMany, ...values);
        values = [];
      }
      for (let index = 0; index < values.length; index += 2) db.run(upsert, values[index], values[index + 1]);
    },
    delete: (key): void => void db.run(remove, key),
    range<T>({ prefix, after, limit = -1, reverse }: Range): [string, T][] {
      let [low, high] = [prefix, `${prefix}\x7f`];
      if (after !== undefined && reverse && after < high) high = after;
      if (after !== undefined && !reverse && after >= low) low = `${after}\x01`;
      return db
        .rows<[string, string]>(reverse ? backwards : forwards, low, high, limit)
        .map(([key, value]) => [key, JSON.parse(value)]);
    },
  };
}

function blobsIn(db: Connection): Blobs {
  return {
    size: (digest): number | undefined =>
      db.row<[number]>('SELECT length(bytes) FROM blobs WHERE digest = ?', digest)?.[0],
    get: (digest): Uint8Array | undefined => db.row<[Buffer]>('SELECT bytes FROM blobs WHERE digest = ?', digest)?.[0],
    hold(digest, holder, bytes): void {
      if (bytes) db.run('INSERT OR IGNORE INTO blobs VALUES (?, ?)', digest, bytes);
      db.run('INSERT OR IGNORE INTO holds SELECT digest, ? FROM blobs WHERE digest = ?', holder, digest);
    },
    release(holder): void {
      for (const [digest] of db.rows<[string]>('DELETE FROM holds WHERE holder = ? RETURNING digest', holder)) {
        db.run(
          'DELETE FROM blobs WHERE digest = ? AND NOT EXISTS (SELECT 1 FROM holds WHERE digest = ?)',
          digest,
          digest,
        );
      }
    },
  };
}

const MAX_SPELLED_OUT = 32;
const phrase = (word: string): string => `"${word.replaceAll('"', '""')}"`;

/** FTS5 gathers every match of a prefix before it returns one, but reads whole words only as far as the limit. */
function startingWith(db: Connection, start: string): string {
  const firstFrom = (from: string): string | undefined =>
    db.row<[string]>('SELECT term FROM terms WHERE term >= ? LIMIT 1', from)?.[0];
  const words = new Set([start]);
  for (let word = firstFrom(start); word?.startsWith(start); word = firstFrom(`${word}\x01`)) {
    if (words.add(word).size > MAX_SPELLED_OUT) return `${phrase(start)}*`;
  }
  return `(${[...words].map(phrase).join(' OR ')})`;
}

/** The `ascii` tokenizer keeps each word as given. `unicode61` would split and fold by the tables of Unicode 6.1. */
function textIn(db: Connection): TextIndex {
  return {
    last: (): number => db.row<[number]>('SELECT last FROM indexed')?.[0] ?? -1,
    add(position, words): void {
      db.run('INSERT INTO words (rowid, text) VALUES (?, ?)', BigInt(position), words.join(' '));
      db.run('REPLACE INTO indexed (rowid, last) VALUES (1, ?)', position);
    },
    find(words, limit): number[] {
      const query = words.map((word) => startingWith(db, word)).join(' AND ');
      return db
        .rows<[number]>('SELECT rowid FROM words WHERE words MATCH ? ORDER BY rowid DESC LIMIT +?', query, limit)
        .map(([position]) => position);
    },
  };
}

/** One log's replica in one SQLite file, which the processes of one machine can share. */
export function sqliteReplica(path: string, options: ReplicaOptions = {}): Replica {
  const db = new Connection(path, LAYOUT, options);
  const tie = new LogTie(db, path);
  const write = <T>(change: () => T): T => db.transaction('IMMEDIATE', () => tie.marking(change));
  return {
    head(): Head | undefined {
      const row = db.row<[number, string]>('SELECT slot, hash FROM slots ORDER BY slot DESC LIMIT 1');
      return row && { slot: row[0], hash: row[1] };
    },
    slots(from, limit): AcceptedSlot[] {
      const count = limit === 1 ? 1 : batchLength(from, limit, (end) => db.row<Extent>(EXTENT, from, end));
      const rows = db.rows<[number, string, number, Buffer]>(
        'SELECT * FROM slots WHERE slot >= ? AND slot < ?',
        from,
        from + count,
      );
      return rows.map(([slot, hash, forged, bytes]) => ({ slot, hash, forged: forged === 1, bytes }));
    },
    addSlot: ({ slot, hash, forged, bytes }): void =>
      void db.run('INSERT INTO slots VALUES (?, ?, ?, ?)', slot, hash, forged ? 1 : 0, bytes),
    rows: rowsIn(db, 'rows'),
    notes: rowsIn(db, 'notes'),
    blobs: blobsIn(db),
    text: textIn(db),
    clearRows: (): void =>
      db.exec("DELETE FROM rows; DELETE FROM indexed; INSERT INTO words (words) VALUES ('delete-all')"),
    clearSlots: (): void => db.exec('DELETE FROM slots'),
    transaction<T>(change: () => T, { durable = false } = {}): T {
      if (!durable || db.inTransaction) return write(change);
      db.exec('PRAGMA synchronous = FULL');
      try {
        return write(change);
      } finally {
        db.exec(`PRAGMA synchronous = ${LAYOUT.synchronous}`);
      }
    },
    snapshot: <T>(read: () => T): T => db.transaction('DEFERRED', read),
    check(): void {
      const [finding = ''] = db.row<[string]>('PRAGMA integrity_check(1)') ?? [];
      if (finding !== 'ok') throw corrupt(finding);
    },
    close: (): void => db.close(() => tie.renew()),
  };
}
