import { isRingiError, RingiError } from '../errors.ts';
import type { Replica } from '../replica.ts';
import { findRoomState } from '../rules/state.ts';

/** The store contradicts what this machine accepted, or the chain breaks. */
export interface Alarm {
  kind: 'rollback' | 'diverged' | 'invitation' | 'break' | 'forged' | 'attachment' | 'head' | 'signal';
  slot: number;
  message: string;
  hint: string;
  /** The store's own words, which may say where it is. */
  store?: { message: string; hint: string };
}

const NOTE = 'alarm';

export const rollbackAlarm = (slot: number): Alarm => ({
  kind: 'rollback',
  slot,
  message: `the store no longer has slot ${slot}, which this machine accepted`,
  hint: 'If it was wiped or rolled back, `ringi repair` writes back what is missing.',
});

/** The whole file, repository or bucket has gone, or can no longer be read as one. */
export const vanishedAlarm = (slot: number, { message, hint }: RingiError): Alarm => ({
  kind: 'rollback',
  slot,
  message: `the store that held slot ${slot} is gone`,
  hint: 'If it was deleted, `ringi repair` writes it back.',
  store: { message, hint },
});

/** For someone who is not to learn where the store is. */
export const withoutPlace = ({ store: _store, ...alarm }: Alarm): Alarm => alarm;

/** What to tell a person, the store's own words included. */
export function describeAlarm({ message, hint, store }: Alarm): Pick<Alarm, 'message' | 'hint'> {
  if (!store) return { message, hint };
  return {
    message: `${message}: ${store.message.replace(/\.$/, '')}`,
    hint: store.hint.includes('ringi ') ? store.hint : `${store.hint} ${hint}`,
  };
}

export const divergedAlarm = (slot: number): Alarm => ({
  kind: 'diverged',
  slot,
  message: `slot ${slot} in the store is not what this machine accepted: the log was edited or forked`,
  hint: "Keep this history with `ringi hub copy` to a fresh place, or take the store's with `ringi forget <room>`.",
});

export const invitationAlarm = (slot: number): Alarm => ({
  kind: 'invitation',
  slot,
  message: `the store does not hold the history up to slot ${slot} that the invitation vouches for`,
  hint: 'Ask the operator to run `ringi verify`.',
});

export function alarmError(alarm: Alarm): RingiError {
  const { message, hint } = describeAlarm(alarm);
  const details = { alarm: alarm.kind, slot: alarm.slot };
  return new RingiError('alarm', `ALARM: ${message}.`, { kind: 'alarm', hint, details, cause: alarm });
}

export const alarmBehind = (error: unknown): Alarm | undefined =>
  isRingiError(error, 'alarm') ? (error.cause as Alarm | undefined) : undefined;

export const notedAlarm = (replica: Replica): Alarm | undefined => replica.notes.get(NOTE);

export function noteAlarm(replica: Replica, alarm: Alarm | undefined): void {
  replica.transaction(() => (alarm ? replica.notes.put(NOTE, alarm) : replica.notes.delete(NOTE)));
}

/** The alarms that stop writing. */
export function standingAlarms(replica: Replica): Alarm[] {
  const noted = notedAlarm(replica);
  const slot = findRoomState(replica.rows)?.broken;
  const alarms = noted ? [noted] : [];
  if (slot === undefined) return alarms;
  const message = `a member signed slot ${slot} over another history`;
  return [
    ...alarms,
    { kind: 'break', slot, message, hint: 'The operator can check with `ringi verify`, then run `ringi repair`.' },
  ];
}
