import assert from 'node:assert/strict';
import { Hub, Identity, type Room, type Store } from '@ringi/core';
import type { CheckContext } from '../place.ts';

export interface Team {
  operator: Room;
  /** A newcomer on a machine of its own: a fresh handle, replica and key. */
  join(agent: string, store?: Store): Promise<Room>;
}

export async function foundTeam({ open, place }: CheckContext, { sealed = false } = {}): Promise<Team> {
  const root = place.root ?? Identity.generate();
  const machine = { root, store: await open(), remote: true };
  const hub = await (place.root ? Hub.open(machine) : Hub.create({ ...machine, name: 'team' }));
  const operator = await hub.createRoom('work', { sealed });
  return {
    operator,
    async join(agent, store) {
      const home = await Hub.open({ root: root.publicKey, store: store ?? (await open()), remote: true, pollMs: 50 });
      return home.redeem(await hub.invite('work'), agent);
    },
  };
}

export const subjectsIn = (room: Room): string[] => room.messages.list({ limit: 0 }).map(({ subject }) => subject);

export async function assertAgreed(rooms: readonly Room[]): Promise<void> {
  for (const room of rooms) await room.sync();
  const views = rooms.map((room) => ({ head: room.head(), subjects: subjectsIn(room), alarms: room.alarms() }));
  for (const view of views) assert.deepEqual(view, { ...views[0], alarms: [] });
}
