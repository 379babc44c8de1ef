import { lstatSync, mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { type Message, RingiError, shortId } from '@ringi/core';
import { sha256 } from '@ringi/core/internals';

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

/** Checks every path before it writes the first. Returns the folder. */
export async function saveFiles(
  { id, files }: Pick<Message, 'id' | 'files'>,
  read: (path: string) => Promise<Uint8Array>,
  { cwd, out, force = false }: { cwd: string; out?: string; force?: boolean },
): Promise<string> {
  // Not the working folder itself: a peer picks the names, and could plant a file that some tool obeys.
  const folder = resolve(cwd, out ?? `ringi-${shortId(id)}`);
  for (const file of files.filter((each) => needsWriting(folder, each, force))) {
    const bytes = await read(file.path);
    const path = join(folder, file.path);
    mkdirSync(dirname(path), { recursive: true });
    if (force) rmSync(path, { force: true });
    writeFileSync(path, bytes, { flag: 'wx' });
  }
  return folder;
}
