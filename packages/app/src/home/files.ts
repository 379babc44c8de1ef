import {
  closeSync,
  existsSync,
  fsyncSync,
  linkSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { dirname } from 'node:path';
import { RingiError } from '@ringi/core';

export const errorCode = (error: unknown): string =>
  error instanceof Error && 'code' in error ? String(error.code) : '';

export const readIfThere = (path: string): string | undefined =>
  existsSync(path) ? readFileSync(path, 'utf8') : undefined;

export const listFolder = (path: string): string[] =>
  existsSync(path)
    ? readdirSync(path)
        .filter((name) => !name.startsWith('.'))
        .sort()
    : [];

/** Node's own `recursive` never returns where a parent exists and still gives ENOENT, as under /proc. */
export function makeFolder(path: string): void {
  if (!existsSync(dirname(path)) && dirname(path) !== path) makeFolder(dirname(path));
  try {
    mkdirSync(path, { mode: 0o700 });
  } catch (error) {
    if (!existsSync(path)) throw error;
  }
}

/** One of our own JSON files. `remedy` says what to do if it is damaged. */
export function readSettings<T>(path: string, isWhole: (value: Partial<T>) => unknown, remedy: string): T | undefined {
  const text = readIfThere(path);
  if (text === undefined) return undefined;
  let cause: unknown;
  try {
    const value = JSON.parse(text.trim());
    if (isWhole(value)) return value;
  } catch (error) {
    cause = error;
  }
  throw new RingiError('damaged-file', `The file ${path} is damaged.`, { hint: remedy, cause });
}

export function syncFolder(path: string): void {
  // Windows cannot open a folder, and needs no such step.
  if (process.platform === 'win32') return;
  const fd = openSync(path, 'r');
  try {
    fsyncSync(fd);
  } finally {
    closeSync(fd);
  }
}

/** Durable, its owner's alone, and never seen half written. With `keepExisting`, the first of racing writers wins. */
export function writePrivate(path: string, text: string, { keepExisting = false, mode = 0o600 } = {}): void {
  const folder = dirname(path);
  const draft = `${folder}/.${process.pid}-${Math.random().toString(36).slice(2)}`;
  makeFolder(folder);
  try {
    writeFileSync(draft, text, { mode, flag: 'wx', flush: true });
    if (keepExisting) linkSync(draft, path);
    else renameSync(draft, path);
    syncFolder(folder);
  } catch (error) {
    if (!keepExisting || errorCode(error) !== 'EEXIST') throw error;
  } finally {
    rmSync(draft, { force: true });
  }
}

export const writeSettings = (path: string, value: unknown): void =>
  writePrivate(path, `${JSON.stringify(value, null, 2)}\n`);
