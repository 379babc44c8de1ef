import { createHash } from 'node:crypto';
import { join, resolve } from 'node:path';
import { type NewEntry, RingiError, type Store } from '@ringi/core';
import { diskFault } from './faults.ts';
import { LocalBranch, needsGit } from './local.ts';
import { GitLog } from './log.ts';
import { checkedLog } from './names.ts';
import { RemoteBranch } from './remote.ts';
import { folderOf } from './url.ts';

export interface GitStoreOptions {
  /** The path of a repository, or any URL that the system's git accepts. */
  url: string;
  /** A folder for fetched objects. Processes and stores may share it, and it may be deleted. */
  cacheDir: string;
  /** How long a remote may stay silent. The default is 20 seconds. */
  timeoutMs?: number;
}

async function typed<T>(action: 'read' | 'write', work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    throw diskFault(error, action);
  }
}

async function* typedStream<T>(open: () => AsyncIterable<T>, stop?: AbortSignal): AsyncGenerator<T> {
  try {
    yield* open();
  } catch (error) {
    if (!stop?.aborted) throw diskFault(error, 'read');
  }
}

/** A store in a git repository, which must exist: see `createGitRepository`. */
export function gitStore({ url, cacheDir, timeoutMs = 20_000 }: GitStoreOptions): Store {
  if (!/^[^\s-]\P{Cc}*$/u.test(url))
    throw new RingiError('bad-url', 'a git URL cannot be empty, start with a dash or hold control characters', {
      hint: 'Give the path of a repository, or the URL that you would give to `git clone`.',
      kind: 'usage',
    });
  const folder = folderOf(url);
  const direct = folder !== undefined && !needsGit(folder);
  const remote = { url: folder ?? url, timeoutMs };
  const cache = resolve(cacheDir, createHash('sha256').update(remote.url).digest('hex').slice(0, 16));
  const logs = new Map<string, GitLog>();

  function open(name: string): GitLog {
    let log = logs.get(checkedLog(name));
    if (!log) {
      const branch = direct ? new LocalBranch(folder, name) : new RemoteBranch(remote, cache, name);
      log = new GitLog(name, branch, join(cache, `${name}.bookmark`));
      logs.set(name, log);
    }
    return log;
  }

  const write = (log: string, from: number, entries: readonly NewEntry[]): Promise<boolean> =>
    typed('write', () => open(log).append(from, entries));

  const store: Store = {
    append: async (log, slot, entry) => ((await write(log, slot, [entry])) ? 'stored' : 'taken'),
    appendMany: async (log, from, entries) => ((await write(log, from, entries)) ? entries.length : 0),
    read: (log, from, options = {}) => typedStream(() => open(log).read(from, options), options.stop),
    async blob(log, slot, digest) {
      const content = await typed('read', () => open(log).blob(slot, digest));
      return content && typedStream(() => content);
    },
    erase: (log) => typed('write', () => open(log).erase()),
    signals: {
      list: (log) => typed('read', () => open(log).signals()),
      add: (log, signals) => typed('write', () => open(log).addSignals(signals)),
    },
    async close() {
      await Promise.all([...logs.values()].map((log) => log.close()));
    },
  };
  if (direct) store.changed = (log, after, stop) => typed('read', () => open(log).changed(after, stop));
  return store;
}
