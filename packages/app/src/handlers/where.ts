import type { Head, Member, Message, Room, Task } from '@ringi/core';
import type { Context, Remarks } from '../operations/context.ts';
import { countTasks } from './work.ts';

export interface Where {
  hub: string;
  room: string;
  profile: string;
  sealed: boolean;
  archived: boolean;
  head: Head;
  members: (Member & { unread: number })[];
  /** The oldest open work. */
  tasks: Task[];
  openTasks: number;
  tally: Record<string, number>;
  /** The newest messages. */
  messages: Message[];
}

const TASKS_SHOWN = 10;
const MESSAGES_SHOWN = 5;

function snapshot(hub: string, room: Room): Where {
  return room.view(() => {
    const { profile, sealed, archived } = room.info();
    return {
      hub,
      room: room.name,
      profile: profile.name,
      sealed,
      archived,
      head: room.head(),
      members: room.members
        .list()
        .map((member) => ({ ...member, unread: member.state === 'gone' ? 0 : room.inbox.unreadBy(member.id).all })),
      tasks: room.tasks.list({ limit: TASKS_SHOWN }),
      openTasks: countTasks(room),
      tally: room.tasks.tally(),
      messages: room.messages.list({ limit: MESSAGES_SHOWN }),
    };
  });
}

async function* changes(hub: string, room: Room, stop: AbortSignal | undefined): AsyncIterable<Where & Remarks> {
  let last = '';
  for await (const { unreachable } of room.follow(stop)) {
    const alarms = room.alarms();
    const now = {
      ...snapshot(hub, room),
      stale: unreachable ? (true as const) : undefined,
      alarms: alarms.length > 0 ? alarms : undefined,
    };
    const json = JSON.stringify(now);
    if (json !== last) yield now;
    last = json;
  }
}

export async function where(context: Context, { follow }: { follow?: boolean }): Promise<Where | AsyncIterable<Where>> {
  const room = await context.room();
  return follow ? changes(context.hubName(), room, context.caller.stop) : snapshot(context.hubName(), room);
}
