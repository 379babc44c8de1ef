import { RingiError } from '@ringi/core';
import { commitOf, git, headOf, topOf, tryGit } from './run.ts';
import { ScratchIndex } from './scratch-index.ts';
import { applySeries, commitSeries, type Patch, type Series } from './series.ts';

export interface ApplyOptions {
  /** Only find out whether the patches apply. */
  check?: boolean;
}

/** Changes the files of the working tree, and only if every patch applies. The user's index stays as it is. */
export async function applyToWorkingTree(cwd: string, patches: Patch[], options: ApplyOptions = {}): Promise<Series> {
  const top = await topOf(cwd);
  return ScratchIndex.use(top, async (index) => {
    await index.keepObjectsApart();
    const before = await index.snapshot();
    const series = await applySeries(index, before, patches, await commitOf(top, 'HEAD'));
    const after = series.steps.at(-1)?.tree ?? before;
    if (series.conflict || after === before) return series;
    // Unlike a checkout, `git apply` refuses to overwrite an ignored file, and then changes nothing.
    const args = ['apply', '--whitespace=nowarn', ...(options.check ? ['--check'] : [])];
    await git(top, args, { input: await index.diff(before, after) });
    return series;
  });
}

/**
 * Commits each patch to a branch, which starts at HEAD if it is new, up to the first conflict. Files change only if
 * that branch is the one checked out.
 */
export async function applyToBranch(
  cwd: string,
  branch: string,
  patches: Patch[],
  options: ApplyOptions = {},
): Promise<Series> {
  const top = await topOf(cwd);
  const ref = `refs/heads/${branch}`;
  if (branch.startsWith('-') || branch === 'HEAD' || !(await tryGit(top, ['check-ref-format', ref])).ok) {
    throw new RingiError('bad-branch', `${JSON.stringify(branch)} cannot be the name of a branch.`, {
      kind: 'usage',
      hint: 'Use a name such as overnight or fix/badge.',
    });
  }
  const start = (await commitOf(top, ref)) ?? (await headOf(top));
  const tree = await git(top, ['rev-parse', `${start}^{tree}`]);
  const series = await ScratchIndex.use(top, (index) => applySeries(index, tree, patches, start));
  if (options.check || (series.conflict && series.steps.length === 0)) return series;
  const tip = await commitSeries(top, start, series);
  const checkedOut = (await git(top, ['branch', '--show-current'])) === branch;
  await git(
    top,
    checkedOut ? ['merge', '--ff-only', '--no-overwrite-ignore', tip] : ['branch', '--force', branch, tip],
  );
  return series;
}
