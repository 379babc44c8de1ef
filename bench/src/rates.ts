import { type Figure, milliseconds } from './bench.ts';

/** Calls a second, when `atOnce` callers each await one call after another. */
export async function inFlight(calls: number, atOnce: number, call: (n: number) => unknown): Promise<number> {
  let next = 0;
  const caller = async (): Promise<void> => {
    while (next < calls) await call(next++);
  };
  return (calls * 1000) / (await milliseconds(() => Promise.all(Array.from({ length: atOnce }, caller))));
}

export const againstRate = (ours: number, theirs: number, peer: string, atLeast?: number): Figure => ({
  value: ours / theirs,
  unit: `× ${peer}`,
  atLeast,
  detail: `${Math.round(ours)}/s against ${Math.round(theirs)}`,
});
