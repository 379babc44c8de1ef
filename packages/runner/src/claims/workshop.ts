import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { listFolder, makeFolder, readSettings, writeSettings } from '@ringi/app';
import { addWorktree, diffWorktree, removeWorktree, type Worktree } from '@ringi/app/git';
import { isRingiError, type RingiError } from '@ringi/core';

/** One seat's folder in the home: its worktrees, and the patches that did not reach the room. */
export class Workshop {
  readonly #worktrees: string;
  readonly #kept: string;
  /** Worktrees whose diff could not be taken. They hold the only copy of their work. */
  readonly #undiffed = new Set<string>();

  constructor(folder: string) {
    this.#worktrees = join(folder, 'worktrees');
    this.#kept = join(folder, 'kept');
  }

  async add(
    repository: string,
    name: string,
    patches: Parameters<typeof addWorktree>[2],
  ): ReturnType<typeof addWorktree> {
    makeFolder(this.#worktrees);
    const made = await addWorktree(repository, join(this.#worktrees, name), patches);
    if ('worktree' in made) writeSettings(`${made.worktree.path}.json`, made.worktree);
    return made;
  }

  async diff(worktree: Worktree): Promise<Uint8Array | RingiError | undefined> {
    try {
      return await diffWorktree(worktree);
    } catch (error) {
      if (!isRingiError(error)) throw error;
      this.#undiffed.add(worktree.path);
      return error;
    }
  }

  /** Call this only once the diff is stored. */
  async remove(worktree: Worktree): Promise<void> {
    if (this.#undiffed.has(worktree.path)) return;
    // First, so that a half-removed worktree is never read as work.
    rmSync(`${worktree.path}.json`, { force: true });
    await removeWorktree(worktree);
  }

  /** Returns the path of the file. */
  keep(name: string, patch: Uint8Array): string {
    const path = join(this.#kept, `${name}.patch`);
    makeFolder(this.#kept);
    writeFileSync(path, patch, { mode: 0o600, flush: true });
    return path;
  }

  /** Clears away what a killed watcher left, keeping its work as patches. Only the seat's holder may call this. */
  async salvage(): Promise<string[]> {
    const kept: string[] = [];
    for (const file of listFolder(this.#worktrees).filter((each) => each.endsWith('.json'))) {
      const worktree = readSettings<Worktree>(
        join(this.#worktrees, file),
        ({ start }) => start,
        'Delete it.',
      ) as Worktree;
      const patch = existsSync(worktree.path) ? await this.diff(worktree) : undefined;
      if (patch && !isRingiError(patch)) kept.push(this.keep(file.slice(0, -'.json'.length), patch));
      await this.remove(worktree);
    }
    return kept;
  }
}
