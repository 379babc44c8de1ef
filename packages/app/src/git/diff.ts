import { RingiError } from '@ringi/core';
import { commitOf, topOf } from './run.ts';
import { ScratchIndex } from './scratch-index.ts';

/** The name under which `--diff` and the watcher attach a change. */
export const PATCH_FILE = 'change.patch';

/**
 * Everything in the working tree that differs from the commit `since`, as a patch that `git apply` takes, or undefined
 * if nothing does. Its first line names `base`, which is `since` unless that commit exists only on this machine.
 */
export async function diffWorkingTree(cwd: string, since = 'HEAD', base?: string): Promise<Buffer | undefined> {
  const top = await topOf(cwd);
  const commit = await commitOf(top, since);
  if (!commit && since !== 'HEAD') {
    throw new RingiError('unknown-base', `${JSON.stringify(since)} names no commit in ${top}.`, {
      kind: 'usage',
      hint: 'Give --diff a branch, tag or commit, or nothing for HEAD.',
    });
  }
  return ScratchIndex.use(top, async (index) => {
    await index.keepObjectsApart();
    const patch = await index.diff(commit ?? (await index.git(['mktree'])), await index.snapshot());
    if (patch.length === 0) return undefined;
    return commit ? Buffer.concat([Buffer.from(`base-commit: ${base ?? commit}\n\n`), patch]) : patch;
  });
}

export function baseOf(patch: Uint8Array): string | undefined {
  return /^base-commit: ([0-9a-f]{40,64})\n/.exec(Buffer.from(patch.subarray(0, 80)).toString())?.[1];
}
