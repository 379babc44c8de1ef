import { lstatSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { outlast } from './locks.ts';
import { runGit } from './run.ts';

const ABANDONED_MS = 15 * 60_000;

/**
 * Packs loose objects and merges small packs, at a cost that follows what is new. It drops no object, so it is safe
 * beside writers whose commits are not on a branch yet.
 */
export async function pack(gitdir: string): Promise<void> {
  const busy = join(gitdir, 'ringi-pack.lock');
  const since = lstatSync(busy, { throwIfNoEntry: false })?.mtimeMs;
  if (since !== undefined && Date.now() - since < ABANDONED_MS) return;
  writeFileSync(busy, '');
  try {
    await runGit(gitdir, ['repack', '-d', '-n', '-q', '--geometric=2', '--no-write-bitmap-index']);
    await outlast(join(gitdir, 'packed-refs.lock'));
    await runGit(gitdir, ['-c', 'core.fsync=all', 'pack-refs']);
  } finally {
    rmSync(busy, { force: true });
  }
}
