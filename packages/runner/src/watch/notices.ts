import { type Draft, isRingiError, isStoreError, OPERATOR, type RingiError, type Room, type Task } from '@ringi/core';
import type { Job } from './job.ts';

/** A passing fault is worth another try; a refusal, such as a state that the profile keeps from this seat, is not. */
async function sendIfAllowed(room: Room, draft: Draft): Promise<boolean> {
  try {
    await room.send(draft);
    return true;
  } catch (error) {
    if (isRingiError(error) && !isStoreError(error) && ['refused', 'conflict'].includes(error.kind)) return false;
    throw error;
  }
}

function wasSent(room: Room, key: string): boolean {
  const id = room.idOf(key);
  try {
    return room.outbox.list().some((queued) => queued.id === id) || Boolean(room.messages.get(id));
  } catch (error) {
    if (isRingiError(error, 'not-found')) return false;
    throw error;
  }
}

/**
 * Moves a job's work to the profile's waiting state where the rules allow, and tells the operator why it cannot run.
 * `occasion` names the cause. It is the notice's key, so the log itself sees to it that they are told once.
 */
export async function tellOperator(room: Room, job: Job, error: RingiError, occasion: string): Promise<void> {
  const { waiting } = room.info().profile;
  const notice = {
    to: [OPERATOR],
    subject: `${room.me} cannot run. ${error.message}`,
    body: `${error.hint}\nIts mail is kept.`,
    intent: 'held',
    hop: Math.max(0, ...job.messages.map(({ hop }) => hop + 1)),
  };
  const key = `held/${occasion}`;
  const tasks = [...new Set(job.messages.flatMap(({ task }) => task ?? []))].map((id) => room.tasks.get(id));
  const isMoving = (task: Task): boolean => !task.final && task.state !== waiting && task.assignees.includes(room.me);
  let told = wasSent(room, key);
  for (const task of waiting ? tasks.filter(isMoving) : []) {
    told = (await sendIfAllowed(room, { ...notice, re: task.id, state: waiting, key: told ? undefined : key })) || told;
  }
  if (!told) await sendIfAllowed(room, { ...notice, re: job.messages[0]?.id, key });
}
