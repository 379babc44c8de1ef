import { isStoreError } from '../errors.ts';
import type { Clock } from './clock.ts';

const TRIES = 8;
const PATIENCE_MS = 2000;
/** A first try that took this long met a time limit, and so would a second. */
const SLOW_FAILURE_MS = 10_000;
const JITTER_MS = 40;

/** Rides out a dropped reply, yet gives up soon enough that a command without a network still feels quick. */
export async function despiteHiccups<T>(clock: Clock, attempt: () => Promise<T>): Promise<T> {
  const start = clock.now();
  for (let tries = 1; ; tries++) {
    try {
      return await attempt();
    } catch (error) {
      const patient = tries < TRIES && clock.now() - start < (tries < 2 ? SLOW_FAILURE_MS : PATIENCE_MS);
      if (!isStoreError(error, 'unreachable') || !patient) throw error;
      await clock.sleep(clock.random() * JITTER_MS);
    }
  }
}
