import { RingiError, type Room, shortId, taskOf } from '@ringi/core';
import { applyToBranch, applyToWorkingTree } from '../git/apply.ts';
import { patchIn, resultsOf } from '../git/results.ts';
import { type Patch, type Series, TRAILER } from '../git/series.ts';
import type { Context } from '../operations/context.ts';
import { usageError } from '../operations/input.ts';
import { shellWord } from '../typed.ts';

export interface Applied {
  applied: { task: string; subject: string; author: string }[];
  /** Tasks whose change was there already. */
  present: string[];
  branch: string | null;
}

interface ApplyInput {
  task?: string;
  done?: boolean;
  branch?: string;
  check?: boolean;
}

/** A task's id means its result. The id of any other message means the patch in that very message, if it has one. */
function patchesFor(context: Context, room: Room, typed: string): Patch[] {
  const { id } = room.messages.get(typed);
  const task = taskOf(room, id);
  const result = task?.patch ? patchIn(room, task.patch, task) : undefined;
  const patch = id === task?.id || id === task?.patch ? (result ?? patchIn(room, id)) : (patchIn(room, id) ?? result);
  const earlier = task ? resultsOf(room, room.tasks.ancestors(task.id)) : [];
  if (patch) return [...earlier, patch];
  if (task && earlier.length > 0) {
    context.note(`${shortId(task.id)} has no patch of its own; these are of the work that it waited for.`);
    return earlier;
  }
  throw new RingiError(
    'no-patch',
    `${task ? `The task ${shortId(task.id)} (${task.state})` : 'That message'} has no patch.`,
    {
      hint: task?.successor
        ? `It was retried as ${shortId(task.successor)}.`
        : 'A patch is sent with --diff, or attached as a .patch file.',
    },
  );
}

function conflictError({ patch, reason }: NonNullable<Series['conflict']>, result: Applied, check = false): RingiError {
  const { branch, applied } = result;
  const left =
    branch && !check && applied.length > 0 ? `${branch} has the ${applied.length} before it` : 'Nothing was changed';
  const merge = patch.paths
    .map((path) => `\`ringi cat ${shortId(patch.message)} ${shellWord(path)} | git apply --3way\``)
    .join(', then ');
  return new RingiError('patch-conflict', `The patch of ${shortId(patch.task)} does not apply: ${reason}. ${left}.`, {
    hint: branch
      ? `On ${branch}, merge it by hand with ${merge}, commit with \`--trailer ${TRAILER}:${patch.message}\`, and run this again.`
      : `Apply those before it with --branch <name>, or merge it by hand with ${merge}.`,
    details: { task: patch.task, applied: branch && !check ? applied.map(({ task }) => task) : [] },
  });
}

export async function apply(context: Context, { task, done, branch, check }: ApplyInput): Promise<Applied> {
  if ((task === undefined) === !done) throw usageError('apply takes a task or --done.', 'Give one of the two.');
  const room = await context.room();
  const patches = task === undefined ? resultsOf(room, room.tasks.ended()) : patchesFor(context, room, task);
  if (patches.length === 0) return { applied: [], present: [], branch: null };
  const { cwd } = context.terminal;
  const series = await (branch === undefined
    ? applyToWorkingTree(cwd, patches, { check })
    : applyToBranch(cwd, branch, patches, { check }));
  const result: Applied = {
    applied: series.steps.map(({ patch }) => ({ task: patch.task, subject: patch.subject, author: patch.author })),
    present: series.present.map((patch) => patch.task),
    branch: branch ?? null,
  };
  if (series.conflict) throw conflictError(series.conflict, result, check);
  return result;
}
