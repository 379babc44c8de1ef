import type { Grant, Halt, Message, Overview, Proposal, Room, Task, Usage } from '@ringi/core';
import type { Context } from '../operations/context.ts';
import { everyRoom } from '../operations/other-rooms.ts';
import { parseDuration } from '../typed.ts';

/** A task with the message that set its state. */
export interface Explained extends Task {
  why: { id: string; from: string; subject: string };
}

export interface RoomBrief extends Omit<Overview, 'parked' | 'failed'> {
  room: string;
  halted: Halt | null;
  needsYou: { proposals: Proposal[]; parked: Explained[]; mail: Message[]; unread: number };
  failed: Explained[];
  /** Of the runs that started in the period. */
  cost: Usage;
  grants: Grant[];
}

export interface Brief {
  since: string;
  rooms: RoomBrief[];
}

const MAIL_SHOWN = 10;
const MAIL_SEARCHED = 1000;

function costSince(room: Room, since: string): { cost: Usage; spent: Set<string | null> } {
  for (let limit = 100; ; limit *= 10) {
    const newest = room.runs.list({ limit });
    const runs = newest.filter((run) => run.started >= since);
    if (runs.length === limit) continue;
    const sum = (field: 'seconds' | 'tokens' | 'usd'): number =>
      Math.round(runs.reduce((total, run) => total + (run[field] ?? 0) * 1e6, 0)) / 1e6;
    const cost = { runs: runs.length, seconds: sum('seconds'), tokens: sum('tokens'), usd: sum('usd') };
    return { cost, spent: new Set(runs.map((run) => run.grant)) };
  }
}

/** The newest that is unread. Changes of state are told under their tasks, and proposals on their own. */
function mailFor({ inbox }: Room, unread: number): Message[] {
  const searched = Math.min(unread, MAIL_SEARCHED);
  let mail: Message[] = [];
  for (let limit = 0; limit < searched && mail.length < MAIL_SHOWN; ) {
    limit = Math.min(searched, limit * 10 || MAIL_SHOWN);
    mail = inbox
      .read({ named: true, all: true, limit })
      .messages.filter(({ state, kind }) => !state && kind !== 'proposal');
  }
  return mail.slice(-MAIL_SHOWN);
}

function briefOf(room: Room, since: string): RoomBrief {
  const explained = (task: Task): Explained => {
    const { id, from, subject } = room.messages.get(task.changedBy);
    return { ...task, why: { id, from, subject } };
  };
  const { parked, failed, ...work } = room.tasks.overview(Date.parse(since));
  const unread = room.inbox.unread().named;
  const { cost, spent } = costSince(room, since);
  return {
    room: room.name,
    halted: room.runs.halted() ?? null,
    needsYou: {
      proposals: room.decisions
        .proposals()
        .filter(
          ({ decider, stamps }) =>
            decider === room.me || stamps[room.me] === 'pending' || stamps[room.me] === 'missing',
        ),
      parked: parked.map(explained),
      mail: mailFor(room, unread),
      unread,
    },
    failed: failed.map(explained),
    ...work,
    cost,
    grants: room.decisions.grants().filter((grant) => spent.has(grant.id) || !(grant.spent || grant.revoked)),
  };
}

export async function brief(context: Context, input: { since?: string; allRooms?: boolean }): Promise<Brief> {
  const since = new Date(Date.now() - parseDuration(input.since ?? '12h', '--since')).toISOString();
  const rooms = input.allRooms ? await everyRoom(context) : [await context.room()];
  return { since, rooms: rooms.map((room) => room.view(() => briefOf(room, since))) };
}
