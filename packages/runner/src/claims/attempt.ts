import type { Environment } from '@ringi/app';
import { childController } from '@ringi/app';
import { applyToWorkingTree, patchIn, resultsOf, type Worktree } from '@ringi/app/git';
import { isRingiError, type Room, shortId, type Task } from '@ringi/core';
import { cut } from '@ringi/core/internals';
import { type ProcessResult, runProcess, shellCommand } from '../turns/process.ts';
import type { RunScope, RunVerdict } from '../turns/reserved.ts';
import { promptFor } from './prompt.ts';
import { type Outcome, report } from './report.ts';
import type { Workshop } from './workshop.ts';

export const DEFAULT_ATTEMPTS = 2;

export interface ClaimOptions {
  workshop: Workshop;
  /** The repository in whose worktrees tasks are done. Without it they are done in `cwd`, and have no patch. */
  repository?: string;
  /** A shell command that must succeed for a task to be completed. */
  check?: string;
  /** After this many failed attempts, by anyone, the task itself has failed. */
  attempts: number;
  /** Tell the command how to behave: it is a model. */
  briefed?: boolean;
  acceptFrom?: readonly string[];
  maxHop?: number;
  cwd: string;
  env: Environment;
}

const ANSWER_CHARS = 8000;
const CLAIM_POLL_MS = 1000;

/** The claim lapses with the run, so the work ends a little earlier, while its outcome can still be reported. */
function secondsToWork({ run, secondsLeft }: RunScope): number {
  const whole = (Date.parse(run.deadline) - Date.parse(run.started)) / 1000;
  return Math.max(0, secondsLeft() - Math.min(30, whole / 5));
}

function failure(what: string, { outcome, exitCode, tail }: ProcessResult): Outcome {
  if (outcome === 'stopped') return { kind: 'stopped', subject: 'The run was stopped' };
  const how =
    outcome === 'timeout' ? 'ran out of time' : `failed${exitCode === null ? '' : ` with exit code ${exitCode}`}`;
  return { kind: outcome === 'timeout' ? outcome : 'failed', subject: `${what} ${how}`, body: tail };
}

/** Aborts once the task is cancelled or taken away, so that no more is spent on it. */
function whileClaimed(room: Room, task: Task, parent: AbortSignal): AbortController {
  const ending = childController(parent);
  const timer = setInterval(
    () => room.tasks.get(task.id).claim?.id === task.claim?.id || ending.abort(),
    CLAIM_POLL_MS,
  ).unref();
  ending.signal.addEventListener('abort', () => clearInterval(timer));
  return ending;
}

/** Parked work goes on from where this seat left it, if that still applies. */
async function restoreOwnWork(room: Room, task: Task, { path }: Worktree): Promise<void> {
  const own = room.messages.thread(task.id).filter((each) => each.task === task.id && each.from === room.me);
  const patch = own.flatMap(({ id }) => patchIn(room, id) ?? []).at(-1);
  if (patch) await applyToWorkingTree(path, [patch]);
}

async function work(
  room: Room,
  scope: RunScope,
  task: Task,
  options: ClaimOptions,
  worktree?: Worktree,
): Promise<Outcome> {
  const { workshop, check, env } = options;
  const cwd = worktree?.path ?? options.cwd;
  const variables = { RINGI_MSGS: task.id, RINGI_TASK: task.id };
  const claimed = whileClaimed(room, task, scope.stop);
  const prompt = promptFor(room, task, options);
  const turn = await scope
    .turn({ access: 'work', prompt, cwd, variables, seconds: secondsToWork(scope), stop: claimed.signal })
    .finally(() => claimed.abort());
  // Taken before the check, which may leave files of its own.
  const patch = worktree && (await workshop.diff(worktree));
  if (isRingiError(patch)) return { kind: 'failed', subject: patch.message, body: `The worktree is kept at ${cwd}.` };
  if (turn.outcome !== 'ok') return { ...failure('The agent', turn), patch };

  const answer = cut(turn.text, ANSWER_CHARS);
  const now = room.tasks.get(task.id);
  if (now.final || now.state === room.info().profile.waiting)
    return { kind: 'left', subject: 'The work so far', body: answer, patch };
  const checking = { cwd, env: { ...env, ...variables }, seconds: secondsToWork(scope), stop: scope.stop };
  const checked = check === undefined ? undefined : await runProcess(shellCommand(check), checking);
  if (checked && checked.outcome !== 'ok') return { ...failure('The check', checked), patch };
  const facts = [worktree && !patch && 'no file changed', checked && 'the check passed'].filter(Boolean);
  return { kind: 'done', subject: `Done${facts.length > 0 ? `: ${facts.join(', and ')}` : ''}`, body: answer, patch };
}

/** One run on one claimed task, from the worktree to the report. */
export async function attempt(
  room: Room,
  scope: RunScope,
  options: ClaimOptions,
  resumed: boolean,
): Promise<RunVerdict> {
  const { workshop, repository } = options;
  const task = room.tasks.get(scope.run.task as string);
  if (task.claim?.agent !== room.me) return { outcome: 'stopped' };
  const name = `${shortId(task.id)}-${shortId(scope.run.id)}`;
  const tell = (outcome: Outcome): Promise<RunVerdict> => report(room, scope, task, outcome, { ...options, name });
  let worktree: Worktree | undefined;
  let outcome: Outcome;
  try {
    const made =
      repository === undefined
        ? undefined
        : await workshop.add(repository, name, resultsOf(room, room.tasks.ancestors(task.id)));
    if (made && 'conflict' in made) {
      const { patch, reason } = made.conflict;
      const body = `Merge them with \`ringi apply --done --branch <name>\`, check that branch out in ${repository}, and reply here.`;
      outcome = {
        kind: 'conflict',
        subject: `The patch of ${shortId(patch.task)}, which this builds on, does not apply: ${reason}`,
        body,
      };
    } else {
      worktree = made?.worktree;
      if (resumed && worktree) await restoreOwnWork(room, task, worktree);
      outcome = await work(room, scope, task, options, worktree);
    }
  } catch (error) {
    // The fault is this machine's, so the task goes back to the others with no attempt counted.
    await tell({ kind: 'stopped', subject: `${room.me} could not work on it`, body: (error as Error).message });
    throw error;
  }
  const verdict = await tell(outcome);
  if (worktree) await workshop.remove(worktree);
  return verdict;
}
