import { randomUUID } from 'node:crypto';
import { closeSync, fsyncSync, mkdirSync, openSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';

export const hasCode = (error: unknown, ...codes: string[]): boolean =>
  codes.includes((error as NodeJS.ErrnoException).code ?? '');

/** Git and other writers delete and pack files at any time, so absence is an ordinary answer. */
export function ifPresent<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch (error) {
    if (hasCode(error, 'ENOENT', 'ENOTDIR', 'EISDIR')) return undefined;
    throw error;
  }
}

export const textOf = (path: string): string | undefined => ifPresent(() => readFileSync(path, 'utf8'));

/** Makes a new name in this folder survive a power cut. Windows can neither do so nor needs to. */
export function syncFolder(path: string): void {
  const folder = process.platform === 'win32' ? undefined : ifPresent(() => openSync(path, 'r'));
  if (folder === undefined) return;
  try {
    fsyncSync(folder);
  } finally {
    closeSync(folder);
  }
}

/** Runs an action that creates `path`. Its folder is made on demand, and again if git tidies it away meanwhile. */
export function creating<T>(path: string, action: () => T): T {
  for (let attempt = 0; ; attempt++) {
    try {
      return action();
    } catch (error) {
      if (!hasCode(error, 'ENOENT') || attempt === 5) throw error;
      const first = ifPresent(() => mkdirSync(dirname(path), { recursive: true }));
      for (let made = dirname(path); first && made.length >= first.length; made = dirname(made))
        syncFolder(dirname(made));
    }
  }
}

/** Readers see the old text or the new. The draft ends in `.lock` so that git never takes it for a ref. */
export function replaceFile(path: string, text: string, { flush = false } = {}): void {
  const draft = `${path}.${randomUUID()}.lock`;
  creating(draft, () => writeFileSync(draft, text, { flush }));
  renameSync(draft, path);
}
