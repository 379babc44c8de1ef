import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { expect, it } from 'vitest';
import { localRoom } from './support/cli.ts';

it('stores entries that ssh-keygen verifies against the key that `members` shows', async () => {
  const { operator, codex } = await localRoom(['codex']);
  await codex.json(['agent', 'send', '-m', 'signed 🖋']);
  const store = new Database(join(operator.home, 'hubs/local/store.db'));
  const entry = store
    .prepare("SELECT bytes FROM entries WHERE log LIKE 'r.%' ORDER BY slot DESC")
    .pluck()
    .get()
    .toString();
  store.close();
  const split = entry.lastIndexOf('-----BEGIN SSH SIGNATURE-----');
  const { members } = await operator.json(['members']);
  writeFileSync(join(operator.cwd, 'signers'), members.map(({ id, key }) => `${id} ssh-ed25519 ${key}\n`).join(''));
  writeFileSync(join(operator.cwd, 'entry.sig'), entry.slice(split));
  const verifies = (author, input) =>
    spawnSync('ssh-keygen', ['-Y', 'verify', '-f', 'signers', '-I', author, '-n', 'ringi-entry', '-s', 'entry.sig'], {
      cwd: operator.cwd,
      env: operator.env,
      input,
    }).status === 0;
  const payload = entry.slice(0, split);
  expect([verifies('codex', payload), verifies('operator', payload), verifies('codex', `${payload} `)]).toEqual([
    true,
    false,
    false,
  ]);
});
