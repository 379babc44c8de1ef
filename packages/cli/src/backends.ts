import { mkdirSync } from 'node:fs';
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
import { type SqliteOptions, sqliteStore } from '@ringi/store-sqlite';
import { sqliteReplica } from '@ringi/store-sqlite/replica';

const SQLITE_SCHEME = /^sqlite:(?:\/\/(?=\/))?/i;

function kindOf(url: string): StoreKind {
  if (SQLITE_SCHEME.test(url)) return 'sqlite';
  if (/^s3:\/\//i.test(url)) return 's3';
  return /^ringi\+https?:\/\//i.test(url) ? 'http' : 'git';
}

/** A shell expands `~` neither after `sqlite:` nor after `--url=`. */
const pathOf = (typed: string, cwd: string): string =>
  /^~(\/|$)/.test(typed) ? join(userFolder(process.env), typed.slice(1)) : resolve(cwd, typed);

function locate(typed: string | undefined, wanted: StoreKind | undefined, cwd: string): StoreAddress {
  const url = typed?.trim();
  if (url === undefined) {
    if (wanted === 's3' || wanted === 'http')
      throw usageError(`A hub on ${wanted} needs a URL.`, 'Give it with --url.');
    return { store: wanted ?? 'sqlite' };
  }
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
export function backends(sqlite: SqliteOptions = {}): Backends {
  async function store(
    { store: kind, url }: StoreAddress,
    folder: HubFolder,
    { create }: { create: boolean },
  ): Promise<Store> {
    if (kind === 'sqlite') {
      // A missing store in the home starts empty, so that `repair` can fill it. Elsewhere it is a wrong path.
      const path = url?.replace(SQLITE_SCHEME, '') ?? join(folder.path, 'store.db');
      if (create && url) mkdirSync(dirname(path), { recursive: true });
      return sqliteStore(path, { ...sqlite, mustExist: !create && url !== undefined });
    }
    if (kind === 's3' && url) {
      process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED ??= 'true';
      const { openS3Store, probeS3Store } = await import('@ringi/store-s3');
      if (create) await probeS3Store(url);
      return openS3Store(url);
    }
    if (kind === 'http' && url) return (await import('@ringi/store-http')).httpStore(url);
    const { createGitRepository, gitStore } = await import('@ringi/store-git');
    const repository = url ?? join(folder.path, 'store.git');
    if (create) createGitRepository(repository);
    return gitStore({ url: repository, cacheDir: join(folder.path, 'git-cache') });
  }
  return { locate, store, replica: (path): Replica => sqliteReplica(path, sqlite) };
}
