import { OPERATOR } from '../ids.ts';
import { alarmError } from '../log/alarms.ts';
import type { NewRecord } from '../log/change.ts';
import type { Author } from '../log/entry-draft.ts';
import type { Log } from '../log/log.ts';
import { type Progress, restoreLog } from '../log/restore.ts';
import { Writer } from '../log/writer.ts';
import { roomState } from '../rules/state.ts';

export interface Repair {
  /** Slots written back to the store. */
  restored: number;
  /** Whether the root chained over a break. */
  rechained: boolean;
}

/** Any member can write back what a store lost. Only the root can chain over a break. */
export async function repairLog(log: Log, author: Author | undefined, progress?: Progress): Promise<Repair> {
  const restored = await restoreLog(log, log.store, progress);
  await log.sync();
  let rechained = false;
  if (author?.agent === OPERATOR) {
    const { id } = await new Writer(log, author).write({
      compose: ({ rows }): NewRecord[] => (roomState(rows).broken === undefined ? [] : [{ type: 'repair' }]),
    });
    rechained = id !== undefined;
  }
  const [alarm] = log.alarms();
  if (alarm) throw alarmError(alarm);
  return { restored, rechained };
}
