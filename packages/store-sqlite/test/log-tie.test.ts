import { copyFileSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { sqliteReplica } from '../src/replica.ts';

function put(replica, value) {
  replica.transaction(() => replica.notes.put('note', value));
  return replica;
}

test('a log stays tied to its file while other connections come and go', () => {
  const folder = mkdtempSync(join(tmpdir(), 'ringi-tie-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const [path, older, same] = ['live', 'older', 'same'].map((name) => join(folder, name));
  put(sqliteReplica(path), 1).close();
  copyFileSync(path, older);
  put(sqliteReplica(path), 2).close();
  copyFileSync(path, same);

  const watcher = sqliteReplica(path);
  put(sqliteReplica(path), 3).close();
  for (const copy of [older, same]) copyFileSync(`${path}-wal`, `${copy}-wal`);
  expect(watcher.notes.get('note')).toBe(3);
  watcher.close();

  expect(() => sqliteReplica(older)).toThrow('do not belong together');
  const whole = sqliteReplica(same);
  expect(whole.notes.get('note')).toBe(3);
  whole.close();
});
