import type { Message, Room, Task } from '@ringi/core';
import { mayAct } from '@ringi/core/internals';

const PARKED_SHOWN = 60;

/** A watcher says so when a budget or a guard keeps it from running. */
export const isHeld = ({ intent }: Pick<Message, 'intent'>): boolean => intent === 'held';

export const mayFund = (room: Room, task: Task): boolean =>
  !task.final && mayAct(room.info().profile, task, room.me, 'grant');

/** The tasks that were parked last. */
export function parkedWork(room: Room): Task[] {
  const { waiting } = room.info().profile;
  return waiting === undefined ? [] : room.tasks.inState(waiting, PARKED_SHOWN);
}

/** Parked work to which this seat may attach a grant. What is not `held` waits for an answer. */
export const fundableWork = (room: Room): { task: Task; held: boolean }[] =>
  parkedWork(room)
    .filter((task) => mayFund(room, task))
    .map((task) => ({ task, held: isHeld(room.messages.get(task.changedBy)) }));
