import { RingiError, type Room, shortId, type Task } from '@ringi/core';
import type { Context } from '../operations/context.ts';

export interface Funded {
  grant: string;
  tasks: string[];
  /** Left out, because they wait for an answer. */
  asking: string[];
}

/** Any reply would pass for the answer, and start a run that can only ask again. */
function isAsking(room: Room, { id, state, assignees }: Task): boolean {
  if (state !== room.info().profile.waiting) return false;
  const last = room.messages.thread(id).findLast(({ task }) => task === id);
  return last !== undefined && assignees.includes(last.from) && last.intent !== 'held';
}

/** Only the caller's own tasks: a peer's work must not get past `--require-grant` by lying around. */
export async function attachGrant(context: Context, input: { grant: string; all?: boolean }): Promise<Funded> {
  const room = await context.room();
  const { id: grant, spent, revoked } = room.decisions.grant(input.grant);
  if (spent || revoked) {
    const state = revoked ? 'revoked' : 'spent';
    throw new RingiError(`grant-${state}`, `The grant ${shortId(grant)} is ${state}.`, {
      hint: 'Make another with `ringi grant create`, and attach that.',
    });
  }
  const needsIt = ({ id }: Task): boolean => {
    const paying = room.runs.grantFor(id);
    return input.all || !paying || (paying.spent && !paying.revoked);
  };
  const funded: Funded = { grant, tasks: [], asking: [] };
  for (const task of room.tasks.list()) {
    if (task.requester !== room.me || task.grant === grant || !needsIt(task)) continue;
    funded[isAsking(room, task) ? 'asking' : 'tasks'].push(task.id);
  }
  const subject = `Attached the grant ${shortId(grant)}`;
  await Promise.all(funded.tasks.map((re) => room.tasks.report({ subject, re, grant })));
  return funded;
}
