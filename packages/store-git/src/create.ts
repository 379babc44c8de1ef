import * as fs from 'node:fs';
import { dirname, join } from 'node:path';
import { RingiError } from '@ringi/core';
import { diskFault } from './faults.ts';
import { hasCode, ifPresent, syncFolder } from './files.ts';
import { isRepository, needsGit } from './local.ts';
import { folderOf } from './url.ts';

const FILES = {
  config: '[core]\n\trepositoryformatversion = 0\n\tbare = true\n',
  HEAD: 'ref: refs/heads/main\n',
};

/** The repository appears whole or not at all, so several processes may create it at once. */
export function initBare(gitdir: string): void {
  fs.mkdirSync(dirname(gitdir), { recursive: true });
  const scratch = fs.mkdtempSync(`${gitdir}.new-`);
  try {
    // Unlike the scratch folder, a folder inside it gets the user's usual permissions.
    const draft = join(scratch, 'repository');
    fill(draft);
    fs.renameSync(draft, gitdir);
    syncFolder(dirname(gitdir));
  } catch (error) {
    if (!(hasCode(error, 'ENOTEMPTY', 'EEXIST', 'EPERM') && isRepository(gitdir))) throw error;
  } finally {
    fs.rmSync(scratch, { recursive: true, force: true });
  }
}

function fill(gitdir: string): void {
  for (const folder of ['objects/info', 'objects/pack', 'refs/heads', 'refs/tags'])
    fs.mkdirSync(join(gitdir, folder), { recursive: true });
  for (const [name, text] of Object.entries(FILES)) fs.writeFileSync(join(gitdir, name), text, { flush: true });
  for (const folder of ['objects', 'refs', '.']) syncFolder(join(gitdir, folder));
}

/**
 * Makes a bare repository where `url` names a folder of this machine that is absent or empty, and says whether it
 * did. It leaves a repository as it is, and a remote to its host.
 */
export function createGitRepository(url: string): boolean {
  const folder = folderOf(url);
  if (!folder || isRepository(folder) || needsGit(folder)) return false;
  try {
    if (!fs.existsSync(folder)) initBare(folder);
    else if (ifPresent(() => fs.readdirSync(folder))?.length === 0) fill(folder);
    else
      throw new RingiError('not-a-repository', `${folder} is in use, and is not a git repository`, {
        hint: 'Name a new or empty folder, or a bare repository.',
      });
  } catch (error) {
    throw diskFault(error, 'write');
  }
  return true;
}
