import { setTimeout } from 'node:timers/promises';

/** Time and chance, replaceable so that a simulation can skew and seed them. */
export interface Clock {
  now(): number;
  /** Resolves early, without an error, on `stop`. */
  sleep(milliseconds: number, stop?: AbortSignal): Promise<void>;
  random(): number;
}

export const systemClock: Clock = {
  now: (): number => Date.now(),
  sleep: (milliseconds, stop): Promise<void> => setTimeout(milliseconds, undefined, { signal: stop }).catch(() => {}),
  random: (): number => Math.random(),
};
