import { randomInt } from 'node:crypto';
import { lstatSync, rmSync, type Stats, writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { creating, hasCode } from './files.ts';

/** A live writer holds a ref's lock for milliseconds. */
export const STALE_MS = 5000;

function identityOf(stats: Stats | undefined): string | undefined {
  return stats && `${stats.ino} ${stats.mtimeMs}`;
}

const look = (path: string): Stats | undefined => lstatSync(path, { throwIfNoEntry: false });

/** Waits until the lock that is there now has gone, and removes it if its holder has. */
export async function outlast(lock: string): Promise<void> {
  const first = look(lock);
  // A lock dated in the future, by another machine's clock, ages from now.
  const staleAt = Math.min(first?.mtimeMs ?? 0, Date.now()) + STALE_MS;
  while (first && identityOf(look(lock)) === identityOf(first)) {
    if (Date.now() >= staleAt) return rmSync(lock, { force: true });
    await sleep(randomInt(1, 6));
  }
}

/** Runs a short action under git's own lock for a ref, which keeps git's commands out meanwhile. */
export async function withRefLock<T>(refPath: string, oid: string, action: () => T): Promise<T> {
  const lock = `${refPath}.lock`;
  for (;;) {
    try {
      creating(lock, () => writeFileSync(lock, `${oid}\n`, { flag: 'wx' }));
      break;
    } catch (error) {
      if (!hasCode(error, 'EEXIST')) throw error;
      await outlast(lock);
    }
  }
  const ours = identityOf(look(lock));
  try {
    return action();
  } finally {
    if (identityOf(look(lock)) === ours) rmSync(lock, { force: true });
  }
}
