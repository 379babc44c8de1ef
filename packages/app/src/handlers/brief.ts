import type { Grant, Halt, Message, Proposal, Room, Task, Usage } from '@ringi/core';
import type { Context } from '../operations/context.ts';
import { everyRoom } from '../operations/other-rooms.ts';
import { parseDuration } from '../typed.ts';

/** A task with the message that set its state. */
export interface Explained extends Task {
  why: { id: string; from: string; subject: string };
}

export interface RoomBrief {
  room: string;
  halted: Halt | null;
  needsYou: { proposals: Proposal[]; parked: Explained[]; mail: Message[]; unread: number };
  /** Ended undone and not retried: in the period, or earlier if work still waits for it. */
  failed: Explained[];
  /** `stuckOn` is the failed or parked work that it waits for, directly or not. Without any, it only waits its turn. */
  blocked: (Task & { stuckOn: string[] })[];
  working: Task[];
  /** Open, with nothing to wait for and nobody on it. */
  unassigned: Task[];
  done: Task[];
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
const CAUSES_SHOWN = 5;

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

/** For each open task that cannot go on without someone's help, the tasks that need that help. */
function causesOfStall(open: Task[], causes: Task[]): Map<string, string[]> {
  const dependants = new Map<string, string[]>();
  for (const { id, blockedBy } of open) {
    for (const blocker of blockedBy) dependants.get(blocker)?.push(id) ?? dependants.set(blocker, [id]);
  }
  const stuckOn = new Map<string, string[]>();
  for (const cause of causes) {
    const reached = new Set(dependants.get(cause.id));
    for (const id of reached) {
      const known = stuckOn.get(id) ?? [];
      if (known.length === CAUSES_SHOWN) continue;
      stuckOn.set(id, [...known, cause.id]);
      for (const next of dependants.get(id) ?? []) reached.add(next);
    }
  }
  return stuckOn;
}

function briefOf(room: Room, since: string): RoomBrief {
  const { waiting } = room.info().profile;
  const explained = (task: Task): Explained => {
    const { id, from, subject } = room.messages.get(task.changedBy);
    return { ...task, why: { id, from, subject } };
  };
  const open = room.tasks.list();
  const ended = room.tasks.ended({ since: Date.parse(since) });
  const known = new Set([...open, ...ended].map(({ id }) => id));
  const older = [...new Set(open.flatMap((task) => task.blockedBy))].filter((id) => !known.has(id));
  const failed = [...older.map((id) => room.tasks.get(id)), ...ended.filter((task) => !task.done && !task.successor)];
  const parked = open.filter((task) => task.state === waiting);
  const moving = open.filter((task) => task.state !== waiting && task.blockedBy.length === 0);
  const stuckOn = causesOfStall(open, [...failed, ...parked]);
  // Changes of state are told under their tasks, and proposals on their own.
  const mail = room.inbox
    .read({ named: true, limit: MAIL_SEARCHED })
    .messages.filter((message) => !message.state && message.kind !== 'proposal');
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
      mail: mail.slice(-MAIL_SHOWN),
      unread: room.inbox.unread().named,
    },
    failed: failed.map(explained),
    blocked: open
      .filter((task) => task.state !== waiting && task.blockedBy.length > 0)
      .map((task) => ({ ...task, stuckOn: stuckOn.get(task.id) ?? [] })),
    working: moving.filter((task) => task.assignees.length > 0),
    unassigned: moving.filter((task) => task.assignees.length === 0),
    done: ended.filter((task) => task.done),
    cost,
    grants: room.decisions.grants().filter((grant) => spent.has(grant.id) || !(grant.spent || grant.revoked)),
  };
}

export async function brief(context: Context, input: { since?: string; allRooms?: boolean }): Promise<Brief> {
  const since = new Date(Date.now() - parseDuration(input.since ?? '12h', '--since')).toISOString();
  const rooms = input.allRooms ? await everyRoom(context) : [await context.room()];
  return { since, rooms: rooms.map((room) => room.view(() => briefOf(room, since))) };
}
