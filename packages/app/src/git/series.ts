import { baseOf } from './diff.ts';
import { commitOf, git } from './run.ts';
import type { ScratchIndex } from './scratch-index.ts';

/** One task's result. */
export interface Patch {
  task: string;
  /** The message that holds it. */
  message: string;
  /** The attachments that make it up. */
  paths: string[];
  subject: string;
  author: string;
  time: Date;
  read(): Promise<Uint8Array>;
  /** The patches that were in the tree when this one was made, in order. */
  ancestors(): Patch[];
}

export interface Series {
  /** Each patch that changed something, with the tree after it. */
  steps: { patch: Patch; tree: string }[];
  /** Patches whose change was there already. */
  present: Patch[];
  /** The first patch that does not apply. None after it was tried. */
  conflict?: { patch: Patch; reason: string };
}

/** Names the message, because a task's patch can be revised after the first was committed. */
export const TRAILER = 'Ringi-Patch';

/** Applies patches in order to `tree`, in the scratch index alone. `history` is searched for ones already committed. */
export async function applySeries(
  index: ScratchIndex,
  tree: string,
  patches: Patch[],
  history?: string,
): Promise<Series> {
  const present = await committedPatches(index.top, history);
  const series = await attempt(index, tree, patches, present);
  if (!series.conflict) return series;

  // A patch that is in the tree conflicts with itself once a later one has changed its lines. Peeling finds both.
  const known = present.size;
  await index.reset(tree);
  for (const patch of patches.toReversed()) {
    if (!present.has(patch.message) && !(await index.apply(await patch.read(), '--reverse')))
      present.add(patch.message);
  }
  return present.size > known ? attempt(index, tree, patches, present) : series;
}

/** Makes one commit for each step, on no branch, and returns the last. */
export async function commitSeries(top: string, parent: string, { steps }: Series): Promise<string> {
  let tip = parent;
  for (const { patch, tree } of steps) {
    const who = { NAME: patch.author, EMAIL: `${patch.author}@ringi.invalid`, DATE: patch.time.toISOString() };
    const env = Object.fromEntries(
      Object.entries(who).flatMap(([field, value]) =>
        ['AUTHOR', 'COMMITTER'].map((role) => [`GIT_${role}_${field}`, value]),
      ),
    );
    const subject = patch.subject.replace(/[\p{Cc}\s]+/gu, ' ').trim() || patch.task;
    tip = await git(top, ['commit-tree', '-p', tip, tree], {
      env,
      input: `${subject}\n\n${TRAILER}: ${patch.message}\n`,
    });
  }
  return tip;
}

async function committedPatches(top: string, history: string | undefined): Promise<Set<string>> {
  if (!history) return new Set();
  const format = `--format=%(trailers:key=${TRAILER},valueonly)`;
  const trailers = await git(top, ['rev-list', '--fixed-strings', `--grep=${TRAILER}: `, format, history, '--']);
  return new Set(trailers.split('\n'));
}

async function attempt(index: ScratchIndex, start: string, patches: Patch[], present: Set<string>): Promise<Series> {
  const series: Series = { steps: [], present: [] };
  let tree = start;
  await index.reset(tree);
  for (const patch of patches) {
    const complaint = present.has(patch.message) ? undefined : await merge(index, tree, patch);
    if (complaint !== undefined) return { ...series, conflict: { patch, reason: reasonIn(complaint) } };
    const after = present.has(patch.message) ? tree : await index.tree();
    if (after === tree) series.present.push(patch);
    else series.steps.push({ patch, tree: after });
    tree = after;
  }
  return series;
}

async function merge(index: ScratchIndex, tree: string, patch: Patch): Promise<string | undefined> {
  const bytes = await patch.read();
  const complaint = await index.apply(bytes, '--3way');
  if (!complaint?.includes('lacks the necessary blob')) return complaint;

  // A three-way merge needs the files that the author started from. Replaying the patch's ancestors remakes them.
  const base = baseOf(bytes);
  if (!base || !(await commitOf(index.top, base))) {
    return base ? `${complaint}\nerror: its base commit ${base} is not here; fetch it` : complaint;
  }
  await index.reset(base);
  for (const ancestor of patch.ancestors()) if (await index.apply(await ancestor.read(), '--3way')) break;
  await index.reset(tree);
  return index.apply(bytes, '--3way');
}

function reasonIn(complaint: string): string {
  const reasons = complaint.split('\n').flatMap((line) => {
    if (line.startsWith('U ')) return `${line.slice(2)} was changed in the same place`;
    return /^(?:error|fatal): (?!patch failed|repository lacks)(.*)/.exec(line)?.[1] ?? [];
  });
  return [...new Set(reasons)].slice(0, 10).join('; ') || complaint;
}
