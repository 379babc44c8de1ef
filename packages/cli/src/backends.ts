import { existsSync, mkdirSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import {
  type Backends,
  type HubFolder,
  publicUrl,
  type StoreAddress,
  type StoreKind,
  usageError,
  userFolder,
} from '@ringi/app';
import type { Replica, Store } from '@ringi/core';
import { sqliteStore } from '@ringi/store-sqlite';
import { type ReplicaOptions, sqliteReplica } from '@ringi/store-sqlite/replica';

const SQLITE_SCHEME = /^sqlite:(?:\/\/(?=\/))?/i;

function kindOf(url: string): StoreKind {
  if (SQLITE_SCHEME.test(url)) return 'sqlite';
  if (/^s3:\/\//i.test(url)) return 's3';
  return /^ringi\+https?:\/\//i.test(url) ? 'http' : 'git';
}

/** A shell expands `~` neither after `sqlite:` nor after `--url=`. */
const pathOf = (typed: string, cwd: string): string =>
  /^~(\/|$)/.test(typed) ? join(userFolder(process.env), typed.slice(1)) : resolve(cwd, typed);

/** These would be taken for an SSH host or a folder, and a hub made where nobody meant it. */
function refuseNearMiss(url: string, cwd: string): void {
  const [, scheme] = /^(s3|(?:ringi\+)?https?):(?!\/\/)/i.exec(url) ?? [];
  if (scheme) throw usageError(`That URL needs two slashes after "${scheme}:".`, `Write it as ${scheme}://…`);
  if (/^sqlite:\/\/[^/]/i.test(url))
    throw usageError('A SQLite file has no host.', 'Write sqlite:/absolute/path or sqlite:relative/path.');
  const [, host] = /^([\w-]+(?:[.@][\w-]+)+)\//.exec(url) ?? [];
  if (host && !existsSync(resolve(cwd, host))) {
    throw usageError(
      `${host} looks like a host, but without a scheme it would be a new folder here.`,
      'Use https://host/path or user@host:path for a remote, or start a folder with ./',
    );
  }
}

function locate(typed: string | undefined, wanted: StoreKind | undefined, cwd: string): StoreAddress {
  const url = typed?.trim();
  if (url === undefined) {
    if (wanted === 's3' || wanted === 'http')
      throw usageError(`A hub on ${wanted} needs a URL.`, 'Give it with --url.');
    return { store: wanted ?? 'sqlite' };
  }
  refuseNearMiss(url, cwd);
  const store = kindOf(url);
  if (url.replace(SQLITE_SCHEME, '') === '' || (wanted && wanted !== store)) {
    throw usageError(
      `"${publicUrl(url)}" is not the URL of a store${wanted ? ` on ${wanted}` : ''}.`,
      'Use a git remote, s3://bucket/prefix, ringi+https://host or sqlite:<path>.',
    );
  }
  if (store === 'sqlite') return { store, url: `sqlite:${pathOf(url.replace(SQLITE_SCHEME, ''), cwd)}` };
  // As git reads it: a colon before the first slash means a scheme or a host.
  return { store, url: store === 'git' && !/^[^/]+:/.test(url) ? pathOf(url, cwd) : url };
}

/** Each store but SQLite is loaded only when a hub on it is used. */
export function backends(sqlite: ReplicaOptions = {}): Backends {
  async function store(
    { store: kind, url }: StoreAddress,
    folder: HubFolder,
    { create }: { create: boolean },
  ): Promise<Store> {
    if (kind === 'sqlite') {
      // A missing store in the home starts empty, so that `repair` can fill it. Elsewhere it is a wrong path.
      const path = url?.replace(SQLITE_SCHEME, '') ?? join(folder.path, 'store.db');
      if (create && url) mkdirSync(dirname(path), { recursive: true });
      return sqliteStore(path, { addon: sqlite.addon, mustExist: !create && url !== undefined });
    }
    if (kind === 's3' && url) {
      process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED ??= 'true';
      const { s3Store, probeS3Store } = await import('@ringi/store-s3');
      if (create) await probeS3Store(url);
      return s3Store(url);
    }
    if (kind === 'http' && url) return (await import('@ringi/store-http')).httpStore(url);
    const { createGitRepository, gitStore } = await import('@ringi/store-git');
    const repository = url ?? join(folder.path, 'store.git');
    if (create) createGitRepository(repository);
    return gitStore({ url: repository, cacheDir: join(folder.path, 'git-cache') });
  }
  return { locate, store, replica: (path): Replica => sqliteReplica(path, sqlite) };
}
