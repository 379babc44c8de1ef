import { RingiError, type Room, shortId, type Task } from '@ringi/core';
import { isHeld, mayFund } from '../funding.ts';
import type { Context } from '../operations/context.ts';
import { usageError } from '../operations/input.ts';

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
  return last !== undefined && assignees.includes(last.from) && !isHeld(last);
}

/** Only the caller's own tasks: a peer's work must not get past `--require-grant` by lying around. */
function unfunded(room: Room, all = false): Task[] {
  const needsIt = ({ id }: Task): boolean => {
    const paying = room.runs.grantFor(id);
    return all || !paying || (paying.spent && !paying.revoked);
  };
  return room.tasks.list().filter((task) => task.requester === room.me && needsIt(task));
}

function named(room: Room, ids: string[]): Task[] {
  const tasks = [...new Map(ids.map((id) => room.tasks.get(id)).map((task) => [task.id, task])).values()];
  const refused = tasks.find((task) => !mayFund(room, task));
  if (!refused) return tasks;
  const why = refused.final ? 'it has ended' : `it is ${refused.requester}'s, and the room's profile does not let you`;
  throw new RingiError('not-fundable', `${shortId(refused.id)} cannot be given the grant: ${why}.`, {
    hint: 'Nothing was attached. Leave that task out.',
  });
}

export async function attachGrant(
  context: Context,
  input: { grant: string; all?: boolean; tasks?: string[] },
): Promise<Funded> {
  if (input.all && input.tasks) throw usageError('grant attach takes --tasks or --all.', 'Give one of the two.');
  const room = await context.room();
  const { id: grant, spent, revoked } = room.decisions.grant(input.grant);
  if (spent || revoked) {
    const state = revoked ? 'revoked' : 'spent';
    throw new RingiError(`grant-${state}`, `The grant ${shortId(grant)} is ${state}.`, {
      hint: 'Make another with `ringi grant create`, and attach that.',
    });
  }
  const lacking = (input.tasks ? named(room, input.tasks) : unfunded(room, input.all)).filter(
    (task) => task.grant !== grant,
  );
  const asking = new Set(input.tasks ? [] : lacking.filter((task) => isAsking(room, task)));
  const tasks = lacking.filter((task) => !asking.has(task));
  const { waiting } = room.info().profile;
  const subject = `Attached the grant ${shortId(grant)}`;
  // Answering the message that parked a task takes that message off the list of what needs the operator.
  await Promise.all(
    tasks.map(({ id, state, changedBy }) =>
      room.tasks.report({ subject, re: state === waiting ? changedBy : id, grant }),
    ),
  );
  return { grant, tasks: tasks.map(({ id }) => id), asking: [...asking].map(({ id }) => id) };
}
