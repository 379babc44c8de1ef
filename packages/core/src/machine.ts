import type { Keyring } from './keyring.ts';
import type { Clock } from './log/clock.ts';
import type { Replica } from './replica.ts';
import type { Store } from './store.ts';

/** What one machine brings to a hub. */
export interface Machine {
  store: Store;
  /** Opens this machine's copy of a log; by default one in memory. */
  replica?(log: string): Replica;
  /** By default in memory. */
  keyring?: Keyring;
  /** Rooms are sealed unless created plain, and messages go through an outbox. */
  remote?: boolean;
  clock?: Clock;
  pollMs?: number;
  /** Downloads an attachment only when someone asks for it: for a replica that does not last. */
  lazyFiles?: boolean;
}
