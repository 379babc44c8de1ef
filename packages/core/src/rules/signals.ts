import type { ReadRows } from '../replica.ts';
import type { Signal } from '../store.ts';
import type { EntryContext } from './rule.ts';
import { at, ordinalOf } from './state.ts';

const SIGNALS = 'signal/';

/** Marks a counted transition of `subject`, a record id, for tools that never parse entries. */
export function signal({ signals }: EntryContext, kind: string, subject: string): void {
  signals.push(`${kind}/${subject}`);
}

export function keepSignals({ rows, slot, signals }: Pick<EntryContext, 'rows' | 'slot' | 'signals'>): string[] {
  if (signals.length === 0) return signals;
  const names = [...new Set(signals)];
  rows.put(at(SIGNALS, slot), names);
  return names;
}

export const signalsAt = (rows: ReadRows, slot: number): string[] => rows.get(at(SIGNALS, slot)) ?? [];

export const everySignal = (rows: ReadRows): Signal[] =>
  rows
    .range<string[]>({ prefix: SIGNALS })
    .flatMap(([key, names]) => names.map((name) => ({ slot: ordinalOf(key), name })));
