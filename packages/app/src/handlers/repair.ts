import { existsSync } from 'node:fs';
import { type Alarm, type Hub, isStoreError, type Repair, type Store } from '@ringi/core';
import { HUB_LOG, isShutOut, repairLog, restoreLog, roomLogName } from '@ringi/core/internals';
import type { HubFolder } from '../home/hub-folder.ts';
import type { Context } from '../operations/context.ts';
import { alarmOf, HUB_ITSELF, logOf, naming } from './hub-logs.ts';

export interface RepairResult extends Repair {
  /** Each room that this machine has read. */
  rooms: (Repair & { name: string })[];
  /** What no repair from this machine can clear. */
  alarms: Alarm[];
}

async function touch(store: Store): Promise<void> {
  for await (const _ of store.read(HUB_LOG, 0, { limit: 1 })) return;
}

/** A file or folder can be made again from here. A repository on a host, or a bucket, cannot. */
async function remakeIfGone({ app }: Context, hub: Hub, folder: HubFolder): Promise<void> {
  const gone = await touch(hub.log.store).then(
    () => false,
    (error: unknown) => isStoreError(error, 'missing'),
  );
  const settings = folder.settings();
  if (!gone || !settings) return;
  const store = await app.backends.store(settings, folder, { create: true });
  await touch(store).finally(() => store.close());
}

export async function repair(context: Context): Promise<RepairResult> {
  const hub = await context.hub();
  const folder = context.app.home.hub(context.hubName());
  const alarms = new Map<string, Alarm>();
  const orAlarm = <T>(subject: string, work: Promise<T>): Promise<T | undefined> =>
    work.catch((error: unknown) => void alarms.set(subject, naming(subject, alarmOf(error))));

  await remakeIfGone(context, hub, folder);
  // The hub's log goes first, so that a room which the operator has deleted since is not brought back.
  const hubSlots = (await orAlarm(HUB_ITSELF, restoreLog(hub.log, hub.log.store))) ?? 0;
  await hub.log.sync().catch((error: unknown) => {
    // A relay knows its members again only once their room is back.
    if (!isShutOut(error)) throw error;
  });
  const listed = context.caller.room === undefined ? hub.rooms() : [await hub.findRoom(context.caller.room)];
  const rooms: RepairResult['rooms'] = [];
  for (const room of listed) {
    const log = existsSync(folder.replicaPath(roomLogName(room))) ? logOf(hub, folder, room) : undefined;
    if (!log?.head()) {
      if (hubSlots > 0) context.note(`This machine has not read ${room.name}. Run \`ringi repair\` on one that has.`);
      continue;
    }
    const progress = (done: number, total: number): void => context.caller.progress?.(room.name, done, total);
    const repaired = await orAlarm(room.name, repairLog(log, hub.operator, progress));
    if (repaired) rooms.push({ name: room.name, ...repaired });
  }
  const own = await orAlarm(HUB_ITSELF, repairLog(hub.log, hub.operator));
  const all = [...rooms, ...(own ? [own] : [])];
  return {
    restored: all.reduce((sum, { restored }) => sum + restored, hubSlots),
    rechained: all.some(({ rechained }) => rechained),
    rooms,
    alarms: [...alarms.values()],
  };
}
