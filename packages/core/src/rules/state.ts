import { RingiError } from '../errors.ts';
import { LIMITS } from '../limits.ts';
import type { ReadRows, Rows } from '../replica.ts';

/** The newest rules that this build can judge by. */
export const RULES_VERSION = 1;

export interface RoomState {
  kind: 'hub' | 'room';
  id: string;
  name: string;
  root: string;
  created: number;
  rules: number;
  /** 0 in a plain room. */
  epoch: number;
  /** From this time on, the key must be rotated before anything else is sealed. */
  rotateAt?: number;
  /** In a plain room, the time at which the next open invitation expires. */
  lapseAt?: number;
  members: number;
  maxMembers: number;
  archived?: true;
  /** The slot of a break that the root has not repaired. */
  broken?: number;
  /** The first epoch whose key this machine lacks: from there, only clear records fold. No verdict rests on it. */
  blind?: number;
}

export const findRoomState = (rows: ReadRows): RoomState | undefined => rows.get<RoomState>('room');

export function roomState(rows: ReadRows): RoomState {
  const state = findRoomState(rows);
  if (state) return state;
  throw new RingiError('not-read', 'This machine has not read that log yet.', {
    kind: 'unreachable',
    hint: 'Try again when its store can be reached.',
  });
}

export const updateRoom = (rows: Rows, change: Partial<RoomState>): void =>
  rows.put('room', { ...roomState(rows), ...change });

export const positionOf = (slot: number, index: number): number => slot * LIMITS.entryRecords + index;
export const slotOf = (position: number): number => Math.floor(position / LIMITS.entryRecords);

const ORDINAL_DIGITS = 13;

/** A row key that sorts by number, such as a position or a time. */
export const at = (prefix: string, ordinal: number): string => prefix + String(ordinal).padStart(ORDINAL_DIGITS, '0');
export const ordinalOf = (key: string): number => Number(key.slice(-ORDINAL_DIGITS));
/** For `Range.after`, where a negative number means from the start. */
export const past = (prefix: string, ordinal: number | undefined): string | undefined =>
  ordinal === undefined || ordinal < 0 ? undefined : at(prefix, ordinal);

export const valuesOf = <T>(rows: [string, T][]): T[] => rows.map(([, value]) => value);
