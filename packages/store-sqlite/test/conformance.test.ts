import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describeReplica, describeStore } from '@ringi/conformance';
import { sqliteStore } from '../src/index.ts';
import { sqliteReplica } from '../src/replica.ts';

function scratchFile() {
  const folder = mkdtempSync(join(tmpdir(), 'ringi-sqlite-'));
  return { path: join(folder, 'data.db'), dispose: () => rmSync(folder, { recursive: true }) };
}

describeStore('sqlite', () => {
  const { path, dispose } = scratchFile();
  const elsewhere = { module: new URL('../src/index.ts', import.meta.url), name: 'sqliteStore', args: [path] };
  return { open: () => sqliteStore(path), elsewhere, dispose };
});

describeReplica('sqlite', () => {
  const { path, dispose } = scratchFile();
  return { open: () => sqliteReplica(path), shared: true, dispose };
});
