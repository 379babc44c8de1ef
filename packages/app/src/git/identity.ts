import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { dirname, isAbsolute, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

export interface Repository {
  /** The same for every subfolder, link, worktree and clone. */
  id: string;
  /** The top of this working tree, with links resolved. */
  top: string;
}

/** The repository around a real path. It reads git's files itself, because a sandbox may allow no child process. */
export function repositoryAt(path: string): Repository | undefined {
  for (let top = path; ; top = dirname(top)) {
    const gitFolder = gitFolderOf(top);
    if (gitFolder) return { id: identityOf(gitFolder, new Set()), top };
    if (dirname(top) === top) return undefined;
  }
}

/** The folder with the objects and settings, which the worktrees of one repository share. */
function gitFolderOf(top: string): string | undefined {
  const dotGit = join(top, '.git');
  const link = /^gitdir: (.*?)\r?$/m.exec(textOf(dotGit))?.[1];
  const own = link ? resolve(top, link) : dotGit;
  if (!existsSync(join(own, 'HEAD'))) return undefined;
  return realpathSync.native(resolve(own, textOf(join(own, 'commondir')).trim()));
}

function identityOf(gitFolder: string, visited: Set<string>): string {
  const settings = settingsIn(textOf(join(gitFolder, 'config')));
  const chosen = settings.get('ringi.repository');
  if (chosen) return chosen;
  const top = gitFolder.replace(/[/\\]\.git$/, '');
  const url = settings.get('remote.origin.url') ?? [...settings].find(([name]) => /^remote\..*\.url$/.test(name))?.[1];
  if (!url) return top;
  if (visited.has(gitFolder)) return [...visited].sort()[0] as string;

  const remote = remoteIdentity(url);
  if (remote) return remote;
  // A clone of a folder on this machine is whatever that folder is.
  const source = url.startsWith('file:') ? fileURLToPath(url.replace(/^file:\/\/[^/]*/, 'file://')) : resolve(top, url);
  const bare = [source, `${source}.git`].find((folder) => existsSync(join(folder, 'HEAD')));
  const next = gitFolderOf(source) ?? (bare && realpathSync.native(bare));
  return next ? identityOf(next, visited.add(gitFolder)) : source;
}

/** Host and path, without what differs between two ways to reach one repository. Undefined for a local path. */
export function remoteIdentity(url: string): string | undefined {
  const remote = /^(?:[a-z+]+:\/\/(?:[^/]*@)?([^/:]+)(?::\d*)?\/|(?:[^/]*@)?([^/:]{2,}):(?!\/\/))(.*)$/i.exec(url);
  if (remote && !url.startsWith('file:') && !isAbsolute(url)) {
    const path = (remote[3] as string).replace(/[?#].*/, '').replace(/^\/+|(\.git)?\/*$/g, '');
    return `${remote[1] ?? remote[2]}/${path}`.toLowerCase();
  }
  return undefined;
}

/** The first value of each `section.subsection.name` in a git config file. */
function settingsIn(config: string): Map<string, string> {
  const settings = new Map<string, string>();
  let section = '';
  for (const line of config.split('\n').map((text) => text.trim())) {
    const header = /^\[\s*([\w.-]+)(?:\s+"(.*)")?\s*\]/.exec(line);
    if (header) section = [header[1]?.toLowerCase(), header[2] ?? []].flat().join('.');
    const [, name, value = ''] = /^([\w-]+)\s*=\s*((?:"(?:\\.|[^"\\])*"|\\.|[^"\\#;])*)/.exec(line) ?? [];
    const key = `${section}.${name?.toLowerCase()}`;
    if (name && !settings.has(key)) settings.set(key, value.trim().replace(/\\(.)|"/g, '$1'));
  }
  return settings;
}

function textOf(file: string): string {
  return existsSync(file) && statSync(file).isFile() ? readFileSync(file, 'utf8') : '';
}
