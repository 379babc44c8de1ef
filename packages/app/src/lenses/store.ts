import { type BoardEntry, type BoardWrite, isRingiError, type Message, RingiError, type Room } from '@ringi/core';
import { isId, toId } from '@ringi/core/internals';
import { parseLens } from './format.ts';
import type { Lens } from './lens.ts';

export { LENS_FORM } from './format.ts';

export const LENS_PREFIX = 'lens/';
export const CONVENE_INTENT = 'convene';

/** The message that makes a room a conversation. Only the operator can have written it, before anyone else got in. */
export function conveningOf(room: Room): Message | undefined {
  const [first] = room.messages.list({ after: -1, limit: 1 });
  return first?.trust === 'operator' && first.intent === CONVENE_INTENT ? first : undefined;
}

function toLens(room: Room, { key, value, version, by, time }: BoardEntry): Lens {
  const id = key.slice(LENS_PREFIX.length);
  const kind = conveningOf(room) ? 'exhibit' : 'lens';
  const facts = { id, room: room.name, kind, version, by: by ?? '', time: time ?? '' } as const;
  try {
    return { ...facts, ...parseLens(value) };
  } catch (error) {
    if (!isRingiError(error)) throw error;
    return { ...facts, title: id, blocks: [], problem: error.message };
  }
}

const keyOf = (id: string): string => LENS_PREFIX + toId(id, 'lens id');

const entriesOf = (room: Room): BoardEntry[] =>
  room.board.list({ prefix: LENS_PREFIX }).filter(({ key }) => isId(key.slice(LENS_PREFIX.length)));

export const listLenses = (room: Room): Lens[] => entriesOf(room).map((entry) => toLens(room, entry));

export function getLens(room: Room, id: string): Lens {
  const entry = room.board.get(keyOf(id));
  if (entry.exists) return toLens(room, entry);
  const known = entriesOf(room).map(({ key }) => key.slice(LENS_PREFIX.length));
  throw new RingiError('no-lens', `The room ${room.name} has no lens ${entry.key.slice(LENS_PREFIX.length)}.`, {
    hint: known.length > 0 ? `Lenses: ${known.slice(0, 20).join(', ')}.` : 'Write one with `lens set <id> -F <file>`.',
  });
}

/** Writing what is already there stores nothing, so a lens's time is that of its last real change. */
export async function setLens(
  room: Room,
  id: string,
  value: unknown,
  options: BoardWrite = {},
): Promise<{ lens: Lens; changed: boolean }> {
  const [key, content] = [keyOf(id), parseLens(value)];
  const now = room.board.get(key);
  const same = JSON.stringify(now.value) === JSON.stringify(content);
  const changed = !same || (options.ifVersion ?? now.version) !== now.version;
  return { lens: toLens(room, changed ? await room.board.set(key, content, options) : now), changed };
}

export async function retireLens(room: Room, id: string): Promise<Lens> {
  const lens = getLens(room, id);
  await room.board.delete(keyOf(id));
  return lens;
}
