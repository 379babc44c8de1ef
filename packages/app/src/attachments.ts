import { existsSync, lstatSync, readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { basename, join, resolve, sep } from 'node:path';
import { isRingiError, LIMITS, type NewFile, RingiError } from '@ringi/core';
import { usageError } from './operations/input.ts';
import { cannotRead } from './user-files.ts';

/** `<src>[:<dest>]` items, comma-separated or repeated. A name that exists is taken whole, commas and colons included. */
export function splitAttachments(items: readonly string[], cwd: string): { source: string; destination?: string }[] {
  const exists = (path: string): boolean => existsSync(resolve(cwd, path));
  const splitOne = (item: string): { source: string; destination?: string } => {
    const colon = item.lastIndexOf(':');
    return colon < 1 || exists(item)
      ? { source: item }
      : { source: item.slice(0, colon), destination: item.slice(colon + 1) };
  };
  return items.flatMap((item) =>
    exists(splitOne(item).source) && !splitOne(item).source.includes(':')
      ? [splitOne(item)]
      : item.split(',').map((part) => splitOne(part.trim())),
  );
}

const notRegular = (path: string): RingiError =>
  new RingiError('not-a-file', `${path} is not a regular file.`, {
    hint: 'Only regular files are attached, never links or devices. Name the files that you mean.',
  });

const holdsKeys = (path: string): RingiError =>
  new RingiError('private-file', `${path} holds ringi's private keys and rooms, which are never attached.`, {
    hint: 'Name the files that you mean.',
  });

/** Lists files without reading them. A folder's `.git` is left out. */
export function filesToAttach(items: readonly string[], cwd: string, home: string): NewFile[] {
  const files: NewFile[] = [];
  const hubs = join(realpathSync(home), 'hubs', sep);
  const add = (source: string, path: string, named: boolean): void => {
    const stats = named ? statSync(source) : lstatSync(source);
    if ((named || stats.isDirectory()) && join(realpathSync(source), sep).startsWith(hubs)) throw holdsKeys(source);
    if (stats.isDirectory()) {
      for (const name of readdirSync(source).sort())
        if (name !== '.git') add(join(source, name), path === '.' ? name : `${path}/${name}`, false);
    } else if (!stats.isFile()) {
      throw notRegular(source);
    } else if (files.push({ path, size: stats.size, read: () => readFileSync(source) }) > LIMITS.attachments) {
      throw new RingiError('too-many-files', `A message takes up to ${LIMITS.attachments} attachments.`, {
        hint: 'Attach an archive of them.',
      });
    }
  };
  for (const { source, destination } of splitAttachments(items, cwd)) {
    const [path, before] = [resolve(cwd, source), files.length];
    try {
      if (source === '') throw usageError('--attach needs a path.', 'Write it as --attach <src>[:<dest>].');
      add(path, destination?.replace(/^\.\/(?=.)|(?<=.)\/$/g, '') ?? basename(path), true);
    } catch (error) {
      throw isRingiError(error) ? error : cannotRead(source, error);
    }
    if (files.length === before)
      throw new RingiError('empty-folder', `The folder ${source} has no files to attach.`, { hint: 'Check the path.' });
  }
  return files;
}

/** Files sent inline by a client that shares no disk with us: `[{path, text}]` or `[{path, base64}]`. */
export function inlineFiles(given: unknown): NewFile[] {
  const wrong = (): RingiError =>
    usageError(
      '"files" must be a list of {path, text} or {path, base64}.',
      'Give each file a path and one of the two.',
    );
  if (!Array.isArray(given)) throw wrong();
  return given.map((file): NewFile => {
    const { path, text, base64 } = file ?? {};
    if (typeof path === 'string' && typeof text === 'string' && base64 === undefined)
      return { path, bytes: Buffer.from(text) };
    if (typeof path !== 'string' || typeof base64 !== 'string' || text !== undefined || /[^\w+/=\s-]/.test(base64))
      throw wrong();
    return { path, bytes: Buffer.from(base64, 'base64') };
  });
}
