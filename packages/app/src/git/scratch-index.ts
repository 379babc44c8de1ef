import { cp, mkdir, mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { git, gitBytes, tryGit } from './run.ts';

/** Where `ringi get` saves by default. What an agent fetched to read is no part of its change. */
const SAVED_ATTACHMENTS = `**/ringi-${'[0-9a-f]'.repeat(8)}/**`;

/** An index of our own, in which trees are built without touching the user's index or files. */
export class ScratchIndex {
  readonly top: string;
  readonly #folder: string;
  readonly #env: Record<string, string>;

  private constructor(top: string, folder: string) {
    this.top = top;
    this.#folder = folder;
    this.#env = { GIT_INDEX_FILE: join(folder, 'index') };
  }

  static async use<T>(top: string, work: (index: ScratchIndex) => Promise<T>): Promise<T> {
    const folder = await mkdtemp(join(tmpdir(), 'ringi-index-'));
    try {
      return await work(new ScratchIndex(top, folder));
    } finally {
      await rm(folder, { recursive: true, force: true });
    }
  }

  /** Keeps new objects out of the repository as well: a sandbox may have made `.git` read-only. */
  async keepObjectsApart(): Promise<void> {
    const objects = join(this.#folder, 'objects');
    await mkdir(objects);
    this.#env.GIT_ALTERNATE_OBJECT_DIRECTORIES = JSON.stringify(await this.#gitPath('objects'));
    this.#env.GIT_OBJECT_DIRECTORY = objects;
  }

  /** Takes in the working tree as it stands, untracked files included, and returns its tree. */
  async snapshot(): Promise<string> {
    // A copy of the user's index knows which files are unchanged, and which ignored ones are tracked.
    await cp(await this.#gitPath('index'), join(this.#folder, 'index'), { preserveTimestamps: true }).catch((error) => {
      if (error.code !== 'ENOENT') throw error;
    });
    await this.git(['add', '--all', '--', '.', `:(exclude,glob)${SAVED_ATTACHMENTS}`]);
    return this.tree();
  }

  async reset(tree: string): Promise<void> {
    await this.git(['read-tree', '--reset', tree]);
  }

  tree(): Promise<string> {
    return this.git(['write-tree']);
  }

  /** Returns git's complaint if the patch does not apply; the index must then be `reset`. */
  async apply(patch: Uint8Array, how: '--3way' | '--reverse'): Promise<string | undefined> {
    const args = ['-c', 'core.splitIndex=false', 'apply', '--cached', '--whitespace=nowarn', how];
    const { ok, stderr } = await tryGit(this.top, args, { env: this.#env, input: patch });
    return ok ? undefined : stderr;
  }

  /** By a plumbing command, whose output no setting of the user's changes. */
  diff(from: string, to: string): Promise<Buffer> {
    return gitBytes(this.top, ['diff-tree', '-p', '-M', '--binary', '--full-index', from, to], { env: this.#env });
  }

  git(args: string[]): Promise<string> {
    return git(this.top, ['-c', 'core.splitIndex=false', '-c', 'core.safecrlf=false', ...args], { env: this.#env });
  }

  async #gitPath(name: string): Promise<string> {
    return resolve(this.top, await git(this.top, ['rev-parse', '--git-path', name]));
  }
}
