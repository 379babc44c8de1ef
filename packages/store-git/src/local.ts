import { existsSync, type FSWatcher, readdirSync, watch } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { Branch, Refs } from './branch.ts';
import { denied, missing, reasonOf } from './faults.ts';
import { ifPresent, replaceFile, syncFolder, textOf } from './files.ts';
import { outlast } from './locks.ts';
import { branchOf, tagPrefixOf } from './names.ts';
import { pack } from './pack.ts';
import { listRefs, readRef, swapRef } from './refs.ts';
import { runGit } from './run.ts';

export const isRepository = (folder: string): boolean =>
  ['HEAD', 'objects'].every((name) => existsSync(join(folder, name)));

/** A checkout, another ref format, group permissions and hooks all need git itself to receive the push. */
export function needsGit(folder: string): boolean {
  if (existsSync(join(folder, '.git'))) return true;
  if (!isRepository(folder)) return isRepository(`${folder}.git`);
  const hooks = ifPresent(() => readdirSync(join(folder, 'hooks'))) ?? [];
  return (
    hooks.some((name) => !name.endsWith('.sample')) ||
    /^\s*(\[extensions\]|sharedRepository|hooksPath)/im.test(textOf(join(folder, 'config')) ?? '')
  );
}

/** A branch of a bare repository on this machine. Writing to it starts no process. */
export class LocalBranch implements Branch {
  readonly gitdir: string;
  readonly #ref: string;
  readonly #tagPrefix: string;

  constructor(gitdir: string, log: string) {
    this.gitdir = gitdir;
    this.#ref = branchOf(log);
    this.#tagPrefix = tagPrefixOf(log);
  }

  async tip(): Promise<string | undefined> {
    const tip = readRef(this.gitdir, this.#ref);
    if (!tip && !isRepository(this.gitdir)) throw missing(this.gitdir);
    return tip;
  }

  async advance(from: string | undefined, to: string, tags: Refs): Promise<boolean> {
    // The branch goes first: after a crash a missing signal can be added, while a false one would stay.
    if (!(await swapRef(this.gitdir, this.#ref, from, to))) return false;
    await this.placeTags(tags).catch(() => {});
    return true;
  }

  async tags(): Promise<Refs> {
    return listRefs(this.gitdir, this.#tagPrefix);
  }

  async placeTags(tags: Refs): Promise<void> {
    for (const [tag, oid] of tags) {
      replaceFile(join(this.gitdir, tag), `${oid}\n`, { flush: true });
      syncFolder(dirname(join(this.gitdir, tag)));
    }
  }

  async erase(): Promise<void> {
    await this.tip();
    const refs = [this.#ref, ...(await this.tags()).keys()];
    for (const name of [...refs, 'packed-refs']) await outlast(join(this.gitdir, `${name}.lock`));
    const input = refs.map((ref) => `delete ${ref}\n`).join('');
    const outcome = await runGit(this.gitdir, ['update-ref', '--no-deref', '--stdin'], { input });
    if (!outcome.ok) throw denied(this.gitdir, reasonOf(outcome));
  }

  async tidy(grown: boolean): Promise<void> {
    if (grown) await pack(this.gitdir);
  }

  /** Resolves once the branch has left `tip`, or on `stop`. */
  moved(tip: string | undefined, stop: AbortSignal): Promise<void> {
    const path = join(this.gitdir, this.#ref);
    return new Promise((resolve) => {
      let watcher: FSWatcher | undefined;
      const done = (): void => {
        watcher?.close();
        clearInterval(timer);
        stop.removeEventListener('abort', done);
        resolve();
      };
      const check = (): void => void this.tip().then((now) => now !== tip && done(), done);
      // The folder may not exist yet, and network file systems send no events.
      const timer = setInterval(check, 500);
      stop.addEventListener('abort', done);
      try {
        watcher = watch(dirname(path), (_event, name) => name === basename(path) && check()).on('error', check);
      } catch {
        // The timer does the work alone.
      }
      if (stop.aborted) done();
      else check();
    });
  }
}
