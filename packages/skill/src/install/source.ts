import { mkdirSync, readFileSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import { RingiError } from '@ringi/core';
import writeFileAtomic from 'write-file-atomic';

/** Why a settings text cannot be edited. `editing` adds the file's name. */
export class Unreadable extends Error {}

export const lineEnding = (text: string): string => /\r\n?|\n/.exec(text)?.[0] ?? '\n';

export function editing<T>(path: string, edit: () => T): T {
  try {
    return edit();
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    throw new RingiError('bad-settings', `cannot edit ${path}: ${error.message}`, {
      hint: 'Nothing was changed. Correct the file and run this again.',
    });
  }
}

/** The file's exact text, byte order mark included, or nothing when there is no such file. */
export function readText(path: string): string | undefined {
  return editing(path, () => {
    try {
      return new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(readFileSync(path));
    } catch (error) {
      const { code, message } = error as NodeJS.ErrnoException;
      if (code === 'ENOENT') return undefined;
      throw new Unreadable(code === 'ERR_ENCODING_INVALID_ENCODED_DATA' ? 'it is not saved as UTF-8' : message);
    }
  });
}

/** Replaces or deletes a file in one step. A link stays a link, and the file keeps its owner and mode. */
export function writeText(path: string, text: string | undefined): void {
  try {
    if (text === undefined) {
      rmSync(path, { force: true });
      return;
    }
    mkdirSync(dirname(path), { recursive: true });
    writeFileAtomic.sync(path, text);
  } catch (cause) {
    throw new RingiError('unwritable', `cannot write ${path} (${(cause as NodeJS.ErrnoException).code})`, {
      hint: 'Run this in your own terminal, outside any sandbox, and check who owns the file.',
      cause,
    });
  }
}
