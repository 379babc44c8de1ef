import { own } from '../ids.ts';
import type { LogRecord } from '../log/entry.ts';
import { recordId } from '../log/hash.ts';
import { requireStanding } from './members.ts';
import { CLEAR_IDS, EVENTS, type EventRow, IDS } from './records.ts';
import { type EntryContext, type Rule, refuse, requireRoot } from './rule.ts';
import { wrongField } from './shape.ts';
import { at, findRoomState, positionOf, type RoomState } from './state.ts';
import { RULES } from './table.ts';

export const isClearType = (type: string): boolean => own(RULES, type)?.clear === true;

const UPGRADE = 'If a newer ringi wrote it, upgrade.';

/** The one place where a record takes effect, for readers and for the writer's dry run alike. Returns its id. */
export function applyRecord(entry: EntryContext, record: LogRecord, index: number): string {
  const { rows, room, slot, author, publicKey, time, sealed, blobs, signals } = entry;
  const { type } = record;
  const rule = own(RULES, type) ?? refuse('unknown-record', `No record has the type "${type.slice(0, 64)}".`, UPGRADE);
  const wrong = wrongField(rule.fields, record);
  if (wrong !== undefined) {
    refuse(
      'malformed-record',
      `The field "${wrong.slice(0, 64)}" of a ${type} record is unknown, malformed or too long.`,
      'See docs/format.md for its limits.',
    );
  }
  const state = findRoomState(rows);
  if (state) checkAllowed(entry, state, type, rule);
  if (!state !== (type === 'genesis')) refuse('misplaced-genesis', 'A log has one genesis record, its first.', UPGRADE);

  const id = recordId(room, author, record.key);
  const idKey = (rule.clear ? CLEAR_IDS : IDS) + id;
  if (rows.get(idKey) !== undefined) refuse('repeated-record', `The record ${id} already counts.`, 'Use another key.');
  const position = positionOf(slot, index);
  rule.apply({ rows, room, slot, author, publicKey, time, sealed, blobs, signals, id, position }, record as never);
  rows.put(idKey, position);
  if (!rule.posts) {
    const { type: _type, key: _key, rotation: _rotation, ...fields } = record;
    rows.put(at(EVENTS, position), { id, position, from: author, time, type, record: fields } satisfies EventRow);
  }
  return id;
}

function checkAllowed(entry: EntryContext, state: RoomState, type: string, rule: Rule): void {
  if (rule.log !== 'any' && (rule.log ?? 'room') !== state.kind) {
    refuse('misplaced-record', `A ${state.kind} takes no ${type} record.`, UPGRADE);
  }
  if (type !== 'redeem') requireStanding(entry.rows, entry.author, entry.publicKey);
  if (rule.rootOnly) requireRoot(entry, `write a ${type} record`);
  if (state.broken !== undefined && type !== 'repair') {
    refuse('alarm', `ALARM: the chain breaks at slot ${state.broken}.`, 'The operator must run `ringi repair`.', {
      kind: 'alarm',
    });
  }
  if (state.archived && type !== 'repair')
    refuse('archived', `The room ${state.name} is archived.`, 'It can still be read. Create a room for new work.');
  checkSeal(entry, state, rule);
}

function checkSeal(entry: EntryContext, state: RoomState, rule: Rule): void {
  if (entry.sealed !== (state.epoch > 0 && !rule.clear)) {
    refuse('wrong-seal', 'In a sealed room, membership records are clear and all others are sealed.', UPGRADE);
  }
  if (entry.sealed && isRotationDue(state, entry.time)) {
    refuse('stale-epoch', 'The room key must be rotated first.', 'Write again.');
  }
}

export const isRotationDue = (state: RoomState, time: number): boolean =>
  state.epoch > 0 && state.rotateAt !== undefined && state.rotateAt <= time;
