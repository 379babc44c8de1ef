import { type Alarm, type Hub, OPERATOR, type Room, type RoomRef } from '@ringi/core';
import { alarmBehind } from '@ringi/core/internals';
import type { HubFolder } from '../home/hub-folder.ts';

/** Every seat that this machine has a key for. Opening them also lets the room's log unseal what they may read. */
export const seatsIn = (hub: Hub, folder: HubFolder, room: RoomRef): Room[] =>
  [...(hub.operator ? [OPERATOR] : []), ...folder.agentsIn(room.id)].map((agent) => hub.seat(room, agent));

export const logOf = (hub: Hub, folder: HubFolder, room: RoomRef): Room['log'] =>
  seatsIn(hub, folder, room)[0]?.log ?? hub.roomLog(room);

export const naming = (subject: string, alarm: Alarm): Alarm => ({
  ...alarm,
  message: `in ${subject}, ${alarm.message}`,
});

export const HUB_ITSELF = "the hub's own log";

/** The alarm that an error stands for. Any other error is thrown on. */
export function alarmOf(error: unknown): Alarm {
  const alarm = alarmBehind(error);
  if (!alarm) throw error;
  return alarm;
}
