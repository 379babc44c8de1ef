import { existsSync, realpathSync, statSync } from 'node:fs';
import { dirname, join, parse, relative, resolve, sep } from 'node:path';
import { repositoryAt } from './identity.ts';

/** The namespace of files that lie in no repository. Their paths start at the top of the file system. */
const NO_REPOSITORY = 'files';

/** Turns a path or glob as typed in `cwd` into the form in which every checkout of its repository names it. */
export function locate(cwd: string, typed: string): { repo: string; path: string } {
  const absolute = resolve(cwd, typed);
  let existing = absolute;
  while (!existsSync(existing) && dirname(existing) !== existing) existing = dirname(existing);
  const real = realpathSync.native(existing);
  const repository = repositoryAt(real);
  const inside = relative(repository?.top ?? parse(real).root, join(real, relative(existing, absolute)));
  const isFolder = existing === absolute ? statSync(real).isDirectory() : typed.endsWith('/');
  const path = inside === '' ? '**' : `${inside.replaceAll(sep, '/')}${isFolder ? '/' : ''}`;
  return { repo: repository?.id ?? NO_REPOSITORY, path: path.normalize('NFC') };
}
