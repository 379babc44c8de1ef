import type { Alarm } from '../log/alarms.ts';
import type { Log } from '../log/log.ts';
import { everySignal } from '../rules/signals.ts';
import { roomState } from '../rules/state.ts';
import type { Signal } from '../store.ts';

export interface CheckedSignal extends Signal {
  /** `private`: this room or store publishes none. `forged`: the store shows it, but nothing in the log bears it out. */
  status: 'ok' | 'missing' | 'forged' | 'private';
}

export interface SignalCheck {
  signals: CheckedSignal[];
  /** They block nothing: a signal has no authority. */
  alarms: Alarm[];
  repaired: number;
}

const labelOf = ({ slot, name }: Signal): string => `${slot} ${name}`;

/** Compares the store's markers with the fold. With `repair`, first adds those that are missing. */
export async function checkSignals(log: Log, { repair = false } = {}): Promise<SignalCheck> {
  const markers = log.store.signals;
  // Listed between two catch-ups, so that an entry which lands meanwhile looks neither forged nor missing.
  await log.sync();
  const settled = log.head()?.slot ?? -1;
  const listed = (await markers?.list(log.name)) ?? [];
  await log.sync();
  const [expected, sealed] = log.view((rows) => [everySignal(rows), roomState(rows).epoch > 0] as const);
  const shown = new Set(listed.map(labelOf));
  const known = new Set(expected.map(labelOf));
  const missing =
    markers && !sealed ? expected.filter((signal) => signal.slot <= settled && !shown.has(labelOf(signal))) : [];
  if (repair && missing.length > 0) await markers?.add(log.name, missing);
  const stillMissing = new Set(repair ? [] : missing);
  const signals: CheckedSignal[] = [
    ...expected.map(
      (signal) =>
        ({ ...signal, status: !markers || sealed ? 'private' : stillMissing.has(signal) ? 'missing' : 'ok' }) as const,
    ),
    ...listed
      .filter((signal) => !known.has(labelOf(signal)))
      .map((signal) => ({ ...signal, status: 'forged' }) as const),
  ].sort((a, b) => a.slot - b.slot);
  return { signals, alarms: signals.flatMap(alarmOf), repaired: repair ? missing.length : 0 };
}

function alarmOf({ slot, name, status }: CheckedSignal): Alarm[] {
  if (status === 'missing')
    return [
      {
        kind: 'signal',
        slot,
        message: `the store lacks the signal ${name}`,
        hint: 'Add it with `ringi signals --repair`.',
      },
    ];
  if (status !== 'forged') return [];
  return [
    {
      kind: 'signal',
      slot,
      message: `the log does not bear out the signal ${name}`,
      hint: 'Delete that marker from the store, and find out who can write there.',
    },
  ];
}
