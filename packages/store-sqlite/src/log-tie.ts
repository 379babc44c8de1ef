import { statSync } from 'node:fs';
import { type Connection, corrupt, sqliteCode } from './database.ts';

/** Two tables, so that each has a page of its own. */
export const TIE_SCHEMA = `
  CREATE TABLE file_mark AS SELECT random() AS mark;
  CREATE TABLE log_mark AS SELECT mark, 0 AS touched FROM file_mark`;

/**
 * SQLite lays any write-ahead log that it finds over the file, even one from another day, and then answers with a mix
 * of both. So the file and its log each hold a copy of one mark, which changes whenever the log is emptied into the file.
 */
export class LogTie {
  readonly #db: Connection;
  readonly #logPath: string;
  #marked: boolean;

  constructor(db: Connection, path: string) {
    this.#db = db;
    this.#logPath = `${path}-wal`;
    this.#marked = this.#hasLog();
    try {
      if (db.row('SELECT 1 FROM file_mark JOIN log_mark USING (mark)')) return;
      throw corrupt(`${path} and its -wal file do not belong together`);
    } catch (error) {
      db.close();
      throw error;
    }
  }

  /** Runs inside a transaction. The first into an empty log puts the page of its mark there. */
  marking<T>(change: () => T): T {
    const result = change();
    if (!this.#marked) this.#db.run('UPDATE log_mark SET touched = touched + 1');
    this.#marked = true;
    return result;
  }

  /** Just before closing. It takes the lock that only the last connection gets, which is the one that empties the log. */
  renew(): void {
    if (!this.#hasLog()) return;
    try {
      this.#db.exec('PRAGMA busy_timeout = 0; PRAGMA locking_mode = EXCLUSIVE');
      this.#db.transaction('IMMEDIATE', () =>
        this.#db.exec('UPDATE file_mark SET mark = random(); UPDATE log_mark SET mark = (SELECT mark FROM file_mark)'),
      );
    } catch (error) {
      // Others still have it open, or the disk is full. The old mark stays true.
      if (!sqliteCode(error)) throw error;
    }
  }

  #hasLog(): boolean {
    return Boolean(statSync(this.#logPath, { throwIfNoEntry: false })?.size);
  }
}
