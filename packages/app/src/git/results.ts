import type { Room, Task } from '@ringi/core';
import { isPatchPath } from '@ringi/core/internals';
import type { Patch } from './series.ts';

/** A message's patches, as the result of `task` if it is given, or undefined if it has none. */
export function patchIn(room: Room, messageId: string, task?: Task): Patch | undefined {
  const { id, from, time, subject, files } = room.messages.get(messageId);
  const paths = files.map(({ path }) => path).filter(isPatchPath);
  if (paths.length === 0) return undefined;
  return {
    task: task?.id ?? id,
    message: id,
    paths,
    subject: task?.subject ?? subject,
    author: from,
    time: new Date(time),
    read: async () => Buffer.concat(await Promise.all(paths.map((path) => room.messages.file(id, path)))),
    ancestors: () => (task ? resultsOf(room, room.tasks.ancestors(task.id)) : []),
  };
}

/** The patches of those tasks that are done, in the order given. */
export function resultsOf(room: Room, tasks: readonly Task[]): Patch[] {
  return tasks.flatMap((task) => (task.done && task.patch && patchIn(room, task.patch, task)) || []);
}
