import { generateKeyPairSync, hash, sign, verify } from 'node:crypto';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import type { Bench } from '../bench.ts';

const MESSAGE = Buffer.alloc(200, 'x');

function open(path: string, synchronous: string, table: string): Database.Database {
  const db = new Database(path);
  db.exec(
    `PRAGMA journal_mode = WAL; PRAGMA synchronous = ${synchronous}; PRAGMA fullfsync = 1; CREATE TABLE ${table}`,
  );
  return db;
}

/** The least that one durable send can do: sign, a synced insert into a store, and four rows in a replica. */
export function bareSend(bench: Bench): (n: number) => void {
  const folder = bench.folder();
  const { privateKey } = generateKeyPairSync('ed25519');
  const store = open(join(folder, 'store.db'), 'FULL', 'entries (slot INTEGER PRIMARY KEY, bytes BLOB)');
  const replica = open(join(folder, 'replica.db'), 'NORMAL', 'rows (key TEXT PRIMARY KEY, value BLOB) WITHOUT ROWID');
  bench.defer(() => [store.close(), replica.close()]);
  const insert = store.prepare('INSERT INTO entries VALUES (NULL, ?)');
  const put = replica.prepare('INSERT INTO rows VALUES (?, ?)');
  const fold = replica.transaction((n: string, entry: Buffer) => {
    put.run(`entry/${n}`, entry);
    put.run(`message/${n}`, MESSAGE);
    put.run(`id/${hash('sha256', n).slice(0, 32)}`, n);
    put.run(`inbox/${n}`, n);
  });
  return (): void => {
    const entry = Buffer.concat([MESSAGE, sign(null, MESSAGE, privateKey)]);
    fold(String(insert.run(entry).lastInsertRowid).padStart(10, '0'), entry);
  };
}

/** Signatures a second, on one thread, with nothing else to do. */
export function bareVerifyRate(count: number): number {
  const { privateKey, publicKey } = generateKeyPairSync('ed25519');
  const signature = sign(null, MESSAGE, privateKey);
  const start = performance.now();
  for (let n = 0; n < count; n++) verify(null, MESSAGE, publicKey, signature);
  return (count * 1000) / (performance.now() - start);
}
