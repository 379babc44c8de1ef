import { hash } from 'node:crypto';
import { join } from 'node:path';
import {
  type Brief,
  type Context,
  everyRoom,
  type RoomBrief,
  readSettings,
  refuseWrongCaller,
  writeSettings,
} from '@ringi/app';
import type { Lens } from '@ringi/app/lens';
import { listLenses, setLens } from '@ringi/app/lenses';
import { isRingiError, OPERATOR, RingiError, type Room } from '@ringi/core';
import { cut, oneLine } from '@ringi/core/internals';
import { requireInstalled } from '../../turns/agent.ts';
import { meteredTurn } from '../../turns/reserved.ts';
import { briefPrompt } from '../brief-prompt.ts';
import { speakerNamed } from '../casting.ts';
import { Lock } from '../locks.ts';
import { withSessions } from '../sessions.ts';
import type { Speaker } from '../speaker.ts';

/** A seat of its own, so that a briefing by claude neither speaks as the member claude nor uses up its runs. */
const SEAT = 'briefer';
const LENS = 'briefing';
const SECONDS = 180;
const PROSE_CHARS = 4000;

export interface Prose {
  by: string;
  text: string;
  time: string;
}

/** `prose` is null when its turn could not be had; a note says why. `paid` is false when nothing was new. */
export type WrittenBrief = Brief & { prose?: (Prose & { paid: boolean }) | null };

type Stored = Prose & { watermark: string };

const digest = (value: unknown): string => hash('sha256', JSON.stringify(value)).slice(0, 24);
const lensesOf = (room: Room): Lens[] => listLenses(room).filter(({ id }) => id !== LENS);

/** Moves with everything that a brief tells of, but not with what a briefing itself writes, nor with the clock. */
function newsOf(room: Room): unknown {
  const others = room.members.list().filter(({ id }) => id !== SEAT);
  return [
    room.id,
    room.messages.list({ limit: 1 })[0]?.id,
    room.runs.halted(),
    others.flatMap(({ id }) => room.runs.latestOf(id) ?? []).map(({ id, outcome }) => [id, outcome]),
    lensesOf(room).map(({ id, version }) => [id, version]),
  ];
}

/** The prose becomes a lens that every member reads, so its writer is told nothing that was said in private. */
function withoutPrivate(brief: Brief, rooms: readonly Room[]): Brief {
  const publicPart = (told: RoomBrief): RoomBrief => {
    const room = rooms.find(({ name }) => name === told.room);
    const isPrivate = (id: string): boolean => !room || room.messages.get(id).private !== undefined;
    const hide = (key: string, item: { id?: string; subject?: string } | null): unknown => {
      if (key === 'data') return undefined;
      return item?.id && item.subject && isPrivate(item.id) ? { ...item, subject: '(private)' } : item;
    };
    return JSON.parse(JSON.stringify(told, hide));
  };
  return { ...brief, rooms: brief.rooms.map(publicPart) };
}

/** The turn is a run in the room's ledger: a halt stops it, and so does the daily cap on runs without a grant. */
async function write(context: Context, room: Room, speaker: Speaker, prompt: string): Promise<Prose> {
  const { app, terminal, caller } = context;
  requireInstalled(speaker.agent, terminal.env);
  const seat = await (await context.hub()).join(room.name, SEAT);
  const turn = await withSessions(context, seat, [SEAT], ({ env, sessionOf }) => {
    const variables = { RINGI_SESSION: sessionOf(SEAT), RINGI_SPEAKER: speaker.name, RINGI_ROLE: 'brief' };
    const place = { cwd: terminal.cwd, env, home: app.home.path, variables };
    // With --all-rooms the prose tells of rooms that this one's members cannot read.
    return meteredTurn(
      seat,
      speaker.agent,
      { seconds: SECONDS },
      { ...place, prompt, access: 'read', stop: caller.stop, secret: true },
    );
  });
  if (turn.outcome === 'ok' && turn.text)
    return { by: speaker.name, text: cut(turn.text, PROSE_CHARS), time: turn.run.started };
  const how = turn.outcome === 'ok' ? 'said nothing' : `ended as "${turn.outcome}"`;
  throw new RingiError('no-prose', `Its turn ${how}. ${oneLine(turn.tail.slice(-200), 200)}`);
}

export async function writtenBrief(
  context: Context,
  input: { by: string; since?: string; allRooms?: boolean },
  freeBrief: () => Promise<Brief>,
): Promise<WrittenBrief> {
  const { home } = context.app;
  refuseWrongCaller({ ...context, operation: { ...context.operation, readOnly: false } });
  const speaker = speakerNamed(home, input.by);
  const hub = await context.hub();
  const ref = await context.roomRef();
  const scope = digest([hub.genesis, input.allRooms ? 'all' : ref?.id, speaker.name, input.since]);
  const path = join(home.path, 'briefings', `${scope}.json`);

  // Whoever waits here finds the watermark already moved.
  const release = await new Lock(home, `brief-${scope}`).wait(context.caller.stop);
  try {
    const rooms = input.allRooms ? await everyRoom(context) : [await context.room()];
    // Taken before the brief that the prose is about, so that news between the two is paid for again, not missed.
    const watermark = digest(rooms.map(newsOf));
    const brief = await freeBrief();
    const payer = rooms.find(({ id }) => id === ref?.id) ?? rooms[0];
    if (!payer || !release) return brief;
    const room = hub.seat(payer, OPERATOR);
    const { watermark: told, ...before } =
      readSettings<Stored>(path, ({ text }) => text, 'Delete it.') ?? ({} as Stored);
    if (told === watermark) return { ...brief, prose: { ...before, paid: false } };
    let prose: WrittenBrief['prose'] = null;
    try {
      const written = await write(
        context,
        room,
        speaker,
        briefPrompt(speaker, withoutPrivate(brief, rooms), rooms.flatMap(lensesOf), before.text),
      );
      writeSettings(path, { ...written, watermark } satisfies Stored);
      prose = { ...written, paid: true };
      const lens = { title: `Briefing by ${speaker.name}`, blocks: [{ type: 'text', text: written.text }] };
      if (!input.allRooms) await setLens(hub.seat(room, SEAT), LENS, lens);
    } catch (error) {
      if (!isRingiError(error)) throw error;
      context.note(
        `${prose ? 'The briefing was not kept as a lens.' : `${speaker.name} wrote no briefing.`} ${error.message}`,
      );
    }
    return { ...brief, prose };
  } finally {
    release?.();
  }
}
