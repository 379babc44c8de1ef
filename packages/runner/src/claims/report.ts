import { PATCH_FILE } from '@ringi/app/git';
import { isRingiError, OPERATOR, type Room, type Task } from '@ringi/core';
import { cut, mayAct } from '@ringi/core/internals';
import { isPassing } from '../turns/news.ts';
import type { RunScope, RunVerdict } from '../turns/reserved.ts';
import type { Workshop } from './workshop.ts';

/** How an attempt ended. `left`: the task was ended or parked while it ran, by the agent or by someone else. */
export interface Outcome {
  kind: 'done' | 'failed' | 'timeout' | 'stopped' | 'conflict' | 'left';
  subject: string;
  body?: string;
  patch?: Uint8Array;
}

type Report = Parameters<Room['tasks']['report']>[0];

const RETRY_MS = 2000;

/** The state for each ending, among those to which the profile lets this seat move the task. */
function statesFor(room: Room, task: Task): Record<'done' | 'parked' | 'failed', string | undefined> {
  const { profile } = room.info();
  const { states, initial, terminal, waiting, done } = profile;
  const row = { ...room.tasks.get(task.id), assignees: [room.me] };
  const first = (...choices: (string | undefined)[]): string | undefined =>
    choices.find((state) => state !== undefined && mayAct(profile, row, room.me, `state:${state}`));
  const undone = terminal.filter((state) => !done.includes(state));
  // Where only a reviewer can accept work, the assignee hands it in at the last state before that.
  const handedIn = states
    .filter((state) => state !== initial && state !== waiting && !terminal.includes(state))
    .reverse();
  return {
    done: first(...done, ...handedIn, initial),
    parked: first(waiting, ...undone, ...handedIn),
    failed: first(...undone, waiting, ...handedIn),
  };
}

function reportOf(
  room: Room,
  task: Task,
  { kind, subject, body, patch }: Outcome,
  attempts: number,
): Report | undefined {
  const now = room.tasks.get(task.id);
  const files = patch && [{ path: PATCH_FILE, bytes: patch }];
  const base = { subject: cut(subject, 1000), body, files, re: task.id, claim: task.claim?.id };
  if (now.final && now.assignees.includes(room.me) && !now.done)
    return patch && { ...base, subject: 'The work so far', claim: undefined };
  if (now.state === room.info().profile.waiting) {
    // This report becomes the reason that the brief shows, so it repeats the question.
    const question = room.messages.get(now.changedBy);
    return { ...base, subject: (!question.private && cut(question.subject, 1000)) || base.subject, state: now.state };
  }
  if (kind === 'stopped') return { ...base, release: 'free' };
  const states = statesFor(room, task);
  if (kind === 'done' || kind === 'left') return { ...base, state: states.done };
  if (kind === 'conflict') return { ...base, state: states.parked };
  const numbered = {
    ...base,
    subject: `${base.subject} (attempt ${task.failures + 1} of ${Math.max(attempts, task.failures + 1)})`,
  };
  return task.failures + 1 < attempts ? { ...numbered, release: 'failed' } : { ...numbered, state: states.failed };
}

/** Tries for as long as the claim lasts. Returns the error that ended the trying, if one did. */
async function deliver(room: Room, scope: RunScope, draft: Report): Promise<Error | undefined> {
  for (;;) {
    try {
      await room.tasks.report({ ...draft, key: `report/${scope.run.id}` });
      return undefined;
    } catch (error) {
      if (!isRingiError(error)) throw error;
      if (!isPassing(error) || scope.stop.aborted || scope.secondsLeft() === 0) return error;
      await room.log.clock.sleep(RETRY_MS, scope.stop);
    }
  }
}

/** Moves the task as the outcome says. When this returns, the patch is in the room or, failing that, in the home. */
export async function report(
  room: Room,
  scope: RunScope,
  task: Task,
  outcome: Outcome,
  { attempts, workshop, name }: { attempts: number; workshop: Workshop; name: string },
): Promise<RunVerdict> {
  const { kind, subject, body, patch } = outcome;
  const draft = reportOf(room, task, outcome, attempts);
  const refusal = draft && (await deliver(room, scope, draft));
  if (!refusal) {
    if (kind === 'done' || kind === 'left') return { outcome: 'ok' };
    return { outcome: kind === 'conflict' ? 'failed' : kind, tail: [body, subject].filter(Boolean).join('\n') };
  }
  const kept = patch && `Its patch is kept on the machine of ${room.me}, in ${workshop.keep(name, patch)}`;
  const notice = { to: [OPERATOR], re: task.id, subject: `A result was not recorded. ${refusal.message}`, body: kept };
  if (kept)
    await room.send(notice).catch((error: unknown) => (isRingiError(error) ? undefined : Promise.reject(error)));
  return {
    outcome: kind === 'stopped' ? 'stopped' : 'failed',
    tail: [notice.subject, kept].filter(Boolean).join('\n'),
  };
}
