import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { scratch } from '../../../test/support/cli.ts';
import { GIT_ENV, git } from '../../../test/support/git-server.ts';
import { createGitRepository, gitStore } from '../src/index.ts';

Object.assign(process.env, GIT_ENV);

export const LOG = 'room.ab12';
export const BRANCH = `refs/heads/ringi/${LOG}`;

export function bareRepository() {
  const path = join(scratch(), 'hub.git');
  createGitRepository(path);
  return { url: path, path };
}

export function open(url, options = {}) {
  const store = gitStore({ url, cacheDir: scratch(), ...options });
  onTestFinished(() => store.close());
  return store;
}

export const entry = (text, more = {}) => ({
  bytes: Buffer.from(text),
  label: text,
  signals: [],
  attachments: [],
  ...more,
});

export const attachment = (bytes) => ({
  digest: createHash('sha256').update(bytes).digest('hex'),
  size: bytes.length,
  open: () => [bytes],
});

export async function texts(store, from = 0) {
  const slots = [];
  for await (const batch of store.read(LOG, from)) slots.push(...batch.map((bytes) => Buffer.from(bytes).toString()));
  return slots;
}

export const fill = (store, from, list) =>
  store.appendMany(
    LOG,
    from,
    list.map((text) => entry(text)),
  );

/** A commit made by hand, with the tree of `like`. */
export const commit = (path, { like, parents, message }) =>
  git(path, ['commit-tree', `${like}^{tree}`, ...parents.flatMap((parent) => ['-p', parent])], message);
