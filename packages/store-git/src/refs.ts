import { randomUUID } from 'node:crypto';
import { readdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, relative, sep } from 'node:path';
import type { Refs } from './branch.ts';
import { Damaged } from './faults.ts';
import { ifPresent, syncFolder, textOf } from './files.ts';
import { withRefLock } from './locks.ts';

/** Reads lines of `<oid> <ref>`, as `packed-refs` and `git ls-remote` have them. */
export function parseRefs(text: string, prefix: string): Refs {
  const refs: Refs = new Map();
  for (const [, oid = '', ref = ''] of text.matchAll(/^([0-9a-f]{40})\s(\S+)$/gm))
    if (ref.startsWith(prefix)) refs.set(ref.replace(/\^\{\}$/, ''), oid);
  return refs;
}

/** Git packs a ref before it deletes the ref's own file, so the file is read first. */
export function readRef(gitdir: string, ref: string): string | undefined {
  const loose = textOf(join(gitdir, ref))?.trim();
  if (loose === undefined) return parseRefs(textOf(join(gitdir, 'packed-refs')) ?? '', ref).get(ref);
  if (!/^[0-9a-f]{40}$/.test(loose)) throw new Damaged(`${ref} names no commit`);
  return loose;
}

function filesUnder(folder: string): string[] {
  return (ifPresent(() => readdirSync(folder, { withFileTypes: true })) ?? []).flatMap((item) =>
    item.isDirectory() ? filesUnder(join(folder, item.name)) : [join(folder, item.name)],
  );
}

export function listRefs(gitdir: string, prefix: string): Refs {
  const loose = filesUnder(join(gitdir, prefix))
    .filter((path) => !path.endsWith('.lock'))
    .map((path) => `${textOf(path)?.trim()} ${relative(gitdir, path).replaceAll(sep, '/')}`);
  return parseRefs([textOf(join(gitdir, 'packed-refs')) ?? '', ...loose].join('\n'), prefix);
}

/**
 * Moves a ref from `expected` to `next`, durably, or returns false because it is somewhere else.
 *
 * The lock alone is not enough, since a writer that was merely paused loses it as stale and then wakes. So a writer
 * stages its value, deletes what others have staged, checks the ref, and renames its own file into place. Of two
 * writers, the later to stage either deletes the other's file or sees the other's value.
 */
export async function swapRef(
  gitdir: string,
  ref: string,
  expected: string | undefined,
  next: string,
): Promise<boolean> {
  const path = join(gitdir, ref);
  const stagedPrefix = `${basename(path)}+staged-`;
  const attempt = (): boolean | undefined => {
    const staged = join(dirname(path), `${stagedPrefix}${randomUUID()}.lock`);
    try {
      writeFileSync(staged, `${next}\n`, { flush: true });
      for (const name of readdirSync(dirname(path)))
        if (name.startsWith(stagedPrefix) && name !== basename(staged))
          rmSync(join(dirname(path), name), { force: true });
      if (readRef(gitdir, ref) !== expected) return false;
      return ifPresent(() => {
        renameSync(staged, path);
        syncFolder(dirname(path));
        return true;
      });
    } finally {
      rmSync(staged, { force: true });
    }
  };
  while (readRef(gitdir, ref) === expected) {
    const swapped = await withRefLock(path, next, attempt);
    if (swapped !== undefined) return swapped;
  }
  return false;
}
