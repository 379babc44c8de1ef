import { createReadStream } from 'node:fs';
import { resolve } from 'node:path';
import { isRingiError, RingiError } from '@ringi/core';
import { oneLine } from '@ringi/core/internals';
import { errorCode } from './home/files.ts';
import type { Terminal } from './operations/context.ts';

const REASONS: Record<string, string> = {
  ENOENT: 'it does not exist',
  EISDIR: 'it is a folder',
  EACCES: 'permission is denied',
};
const MAX_JSON_BYTES = 1024 * 1024;

export const cannotRead = (path: string, cause: unknown): RingiError =>
  new RingiError('cannot-read', `Cannot read ${path}: ${REASONS[errorCode(cause)] ?? errorCode(cause)}.`, {
    hint: 'Check the path.',
    cause,
  });

/** The bytes of a file that the user named; `-` is standard input. */
const userStream = (terminal: Terminal, path: string): AsyncIterable<Uint8Array> =>
  path === '-' ? terminal.stdin() : createReadStream(resolve(terminal.cwd, path));

const nameOf = (path: string): string => (path === '-' ? 'standard input' : path);

/** Stops reading as soon as it is past `maxBytes`. */
export async function* userChunks(
  terminal: Terminal,
  path: string,
  maxBytes: number,
  tooLongHint: string,
): AsyncIterable<Uint8Array> {
  const name = nameOf(path);
  let size = 0;
  try {
    for await (const chunk of userStream(terminal, path)) {
      size += chunk.length;
      // The BOM does not count.
      if (size > maxBytes + 3)
        throw new RingiError('text-too-long', `The text in ${name} is over the limit of ${maxBytes / 1024} KiB.`, {
          hint: tooLongHint,
        });
      yield chunk;
    }
  } catch (error) {
    throw isRingiError(error) ? error : cannotRead(name, error);
  }
}

/** UTF-8 text without its BOM. */
export async function readUserText(
  terminal: Terminal,
  path: string,
  maxBytes: number,
  tooLongHint = 'Shorten it.',
): Promise<string> {
  const chunks: Uint8Array[] = [];
  for await (const chunk of userChunks(terminal, path, maxBytes, tooLongHint)) chunks.push(chunk);
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(Buffer.concat(chunks));
  } catch (cause) {
    throw new RingiError('not-utf8', `The text in ${nameOf(path)} is not UTF-8.`, {
      hint: 'Save it as UTF-8, or attach it as a file.',
      cause,
    });
  }
}

export async function readUserJson(terminal: Terminal, path: string): Promise<unknown> {
  const text = await readUserText(terminal, path, MAX_JSON_BYTES);
  try {
    return JSON.parse(text);
  } catch (cause) {
    const reason = oneLine((cause as Error).message.replace(/ is not valid JSON$/, ''), 200);
    throw new RingiError('bad-json', `${nameOf(path)} is not valid JSON: ${reason}`, {
      hint: 'JSON allows no comments, single quotes or trailing commas.',
      cause,
    });
  }
}
