import { join, resolve } from 'node:path';
import { type Backends, type HubFolder, publicUrl, type StoreAddress, type StoreKind, usageError } from '@ringi/app';
import type { Replica, Store } from '@ringi/core';
import { type SqliteOptions, sqliteStore } from '@ringi/store-sqlite';
import { sqliteReplica } from '@ringi/store-sqlite/replica';

const SQLITE_SCHEME = /^sqlite:(?:\/\/(?=\/))?/i;

function kindOf(url: string): StoreKind {
  if (SQLITE_SCHEME.test(url)) return 'sqlite';
  if (/^s3:\/\//i.test(url)) return 's3';
  return /^ringi\+https?:\/\//i.test(url) ? 'http' : 'git';
}

function locate(typed: string | undefined, wanted: StoreKind | undefined, cwd: string): StoreAddress {
  const url = typed?.trim();
  if (url === undefined) {
    if (wanted === 's3' || wanted === 'http')
      throw usageError(`A hub on ${wanted} needs a URL.`, 'Give it with --url.');
    return { store: wanted ?? 'sqlite' };
  }
  const store = kindOf(url);
  if (url === '' || (wanted && wanted !== store)) {
    throw usageError(
      `"${publicUrl(url)}" is not the URL of a store${wanted ? ` on ${wanted}` : ''}.`,
      'Use a git remote, s3://bucket/prefix, ringi+https://host or sqlite:<path>.',
    );
  }
  if (store === 'sqlite') return { store, url: `sqlite:${resolve(cwd, url.replace(SQLITE_SCHEME, ''))}` };
  // As git reads it: a colon before the first slash means a scheme or a host.
  return { store, url: store === 'git' && !/^[^/]+:/.test(url) ? resolve(cwd, url) : url };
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
    if (create) await createGitRepository(repository);
    return gitStore({ url: repository, cacheDir: join(folder.path, 'git-cache') });
  }
  return { locate, store, replica: (path): Replica => sqliteReplica(path, sqlite) };
}
