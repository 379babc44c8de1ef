import { mkdtempSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { type App, type HubFolder, listFolder, shellWord, writePrivate } from '@ringi/app';
import { type Finding, ok, problem } from './finding.ts';

export function checkHome({ home }: App): Finding[] {
  home.ensure();
  return [ok('home', home.path)];
}

/** Writes as a command would, a synced file and a database, since a sandbox may allow one and not the other. */
export function checkWrite({ home, backends }: App): Finding[] {
  const folder = mkdtempSync(join(home.path, '.doctor-'));
  try {
    writePrivate(join(folder, 'file'), 'ringi');
    const replica = backends.replica(join(folder, 'replica.db'));
    try {
      replica.transaction(() => replica.notes.put('doctor', true), { durable: true });
    } finally {
      replica.close();
    }
    return [ok('write', 'A file and a database were written and synced.')];
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

export function checkKeys(folder: HubFolder): Finding[] {
  const root = folder.rootKey();
  const paths = root ? [join(folder.path, 'root.key')] : [];
  for (const roomId of listFolder(join(folder.path, 'keys'))) {
    for (const agent of folder.agentsIn(roomId)) {
      folder.keyring.get(roomId, agent);
      paths.push(join(folder.path, 'keys', roomId, `${agent}.key`));
    }
  }
  const findings = paths
    .filter((path) => process.platform !== 'win32' && statSync(path).mode & 0o077)
    .map((path) => problem('keys', `Other users may read ${path}.`, `chmod 600 ${shellWord(path)}`));
  const settings = folder.settings();
  if (root ? root.publicKey !== settings?.root : settings?.url === undefined) {
    const fix = `Restore ${join(folder.path, 'root.key')} from a backup.`;
    findings.push(
      problem('keys', `The root key of the hub ${folder.name} is ${root ? "another hub's" : 'missing'}.`, fix),
    );
  }
  const held = `${folder.name}: ${paths.length} readable by you alone${root ? ', the root key among them' : ''}.`;
  return findings.length > 0 ? findings : [ok('keys', held)];
}
