import { existsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { diffWorkingTree } from './diff.ts';
import { git, headOf, topOf, tryGit } from './run.ts';
import { ScratchIndex } from './scratch-index.ts';
import { applySeries, commitSeries, type Patch, type Series } from './series.ts';

export interface Worktree {
  repository: string;
  path: string;
  /** The repository's HEAD when the worktree was made. */
  base: string;
  /** `base` with the patches committed on top: what the worktree held at first. */
  start: string;
}

/** Checks out the repository's HEAD with these patches at `path`, on no branch. A conflict leaves nothing behind. */
export async function addWorktree(
  repo: string,
  path: string,
  patches: Patch[],
): Promise<{ worktree: Worktree } | { conflict: NonNullable<Series['conflict']> }> {
  const repository = await topOf(repo);
  const base = await headOf(repository);
  const tree = await git(repository, ['rev-parse', `${base}^{tree}`]);
  const series = await ScratchIndex.use(repository, (index) => applySeries(index, tree, patches, base));
  if (series.conflict) return { conflict: series.conflict };
  const start = await commitSeries(repository, base, series);
  const worktree = { repository, path, base, start };
  const isNew = !existsSync(path);
  await git(repository, ['worktree', 'add', '--quiet', '--detach', path, start]).catch(async (error: unknown) => {
    // When a post-checkout hook fails, git keeps the worktree.
    if (isNew) await removeWorktree(worktree);
    throw error;
  });
  return { worktree };
}

/** What was done in the worktree, committed or not, without the patches that it started with. */
export function diffWorktree({ path, start, base }: Worktree): Promise<Buffer | undefined> {
  return diffWorkingTree(path, start, base);
}

export async function removeWorktree({ repository, path }: Worktree): Promise<void> {
  await rm(path, { recursive: true, force: true });
  await tryGit(repository, ['worktree', 'remove', '--force', '--force', path]);
}
