import {
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join, resolve, sep } from 'node:path';
import { isRingiError, LIMITS, type Message, type NewFile, RingiError } from '@ringi/core';
import { sha256 } from '@ringi/core/internals';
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

type Attached = Message['files'][number];

/** Whether the file still has to be written. Throws if that would follow a link or replace other content. */
function needsWriting(folder: string, file: Attached, force: boolean): boolean {
  const segments = file.path.split('/');
  for (let depth = 0; depth <= segments.length; depth++) {
    const path = join(folder, ...segments.slice(0, depth));
    // The folder itself is the user's choice, and may be a link.
    const stats = (depth === 0 ? statSync : lstatSync)(path, { throwIfNoEntry: false });
    if (!stats) return true;
    const last = depth === segments.length;
    if (last ? !stats.isFile() : !stats.isDirectory()) {
      throw new RingiError(
        'in-the-way',
        `${path} is ${stats.isSymbolicLink() ? 'a link, which is never followed' : 'in the way'}.`,
        { hint: 'Choose another folder with -o.' },
      );
    }
    if (last && stats.size === file.size && sha256(readFileSync(path)) === file.sha256) return false;
    if (last && !force)
      throw new RingiError('would-overwrite', `${path} exists, with other content.`, {
        hint: 'Choose another folder with -o, or pass --force.',
      });
  }
  return true;
}

/** Checks every path before it writes the first. */
export async function saveFiles(
  folder: string,
  files: readonly Attached[],
  read: (path: string) => Promise<Uint8Array>,
  force: boolean,
): Promise<void> {
  for (const file of files.filter((each) => needsWriting(folder, each, force))) {
    const bytes = await read(file.path);
    const path = join(folder, file.path);
    mkdirSync(dirname(path), { recursive: true });
    if (force) rmSync(path, { force: true });
    writeFileSync(path, bytes, { flag: 'wx' });
  }
}
