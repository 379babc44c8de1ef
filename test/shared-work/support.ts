import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';
import { machine, scratch } from '../support/cli.ts';
import { GIT_ENV, git, startGitServer } from '../support/git-server.ts';
import { startMinio } from '../support/minio.ts';

/** Each starts a store for one test, and gives its URL and what a machine needs to reach it. */
export const STORES = {
  SQLite: async () => ({ url: `sqlite:${join(scratch(), 'hub.db')}`, env: {} }),
  async git() {
    const server = await startGitServer();
    onTestFinished(() => server.stop());
    return { url: server.create().url, env: GIT_ENV };
  },
  async MinIO() {
    const minio = await startMinio();
    onTestFinished(() => minio.stop());
    return { url: minio.url(), env: minio.env() };
  },
};

/** The room `team:r`. `guest(name)` is a chat that has joined it from a home of its own. */
export async function remoteRoom(store, guests) {
  const { url, env } = await STORES[store]();
  const operator = machine({ env });
  await operator.json(['hub', 'create', 'team', '--url', url]);
  await operator.json(['room', 'create', 'r']);
  const { invitation } = await operator.json(['room', 'invite', '--uses', String(guests)]);
  async function guest(name) {
    const chat = machine({ env }).chat(name);
    await chat.json(['join', invitation, '--as', name]);
    return chat;
  }
  return { operator, guest };
}

export function writeFiles(folder, files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
}

export function makeRepository(folder, files) {
  writeFiles(folder, files);
  git(folder, ['init', '-q', '-b', 'main']);
  git(folder, ['add', '.']);
  git(folder, ['commit', '-qm', 'Start']);
}

export const jsonl = (lines) => lines.map((line) => `${JSON.stringify(line)}\n`).join('');
