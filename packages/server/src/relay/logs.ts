import { EventEmitter, once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Store } from '@ringi/core';
import { Roster } from '@ringi/core/relay';

/** One hub of a relay. */
export interface Place {
  name: string;
  store: Store;
  /** Put before each log's name, so that hubs can share a store. */
  prefix: string;
  /** Whether a hub with this root may be created here, or written back after a wipe. */
  allowsRoot(publicKey: string): boolean;
}

/** How soon a write through another relay is noticed, on a store without `changed`. */
const POLL_MS = 500;

/** One log as the relay follows it. All of it can be read again from the store. */
export class RelayedLog {
  readonly store: Store;
  readonly name: string;
  readonly roster: Roster;
  readonly #news = new EventEmitter().setMaxListeners(0);
  #nap: AbortController | undefined;

  constructor(store: Store, name: string) {
    this.store = store;
    this.name = name;
    this.roster = new Roster(store, name);
  }

  /** Says that this relay has just changed the log. */
  touch(): void {
    this.#nap?.abort();
  }

  /** Resolves when the log no longer ends at slot `after`, or on `stop`. All who wait share one watch on the store. */
  async changed(after: number, stop: AbortSignal): Promise<void> {
    while (this.roster.length === after + 1 && !stop.aborted) {
      const news = once(this.#news, 'news', { signal: stop }).catch(() => {});
      if (!this.#nap) void this.#watch();
      await news;
    }
  }

  async #watch(): Promise<void> {
    let known = this.roster.length;
    for (this.#nap = new AbortController(); this.#news.listenerCount('news') > 0; ) {
      const nap = this.#nap;
      this.store.changed?.(this.name, known - 1, nap.signal).then(
        () => nap.abort(),
        () => {},
      );
      await sleep(POLL_MS, undefined, { signal: nap.signal, ref: false }).catch(() => {});
      nap.abort();
      this.#nap = new AbortController();
      if (this.#news.listenerCount('news') === 0) break;
      // Those who wait also poll, and hear of a failing store that way.
      await this.roster.sync().catch(() => sleep(POLL_MS, undefined, { ref: false }));
      if (this.roster.length !== known) this.#news.emit('news');
      known = this.roster.length;
    }
    this.#nap = undefined;
  }
}

export class RelayedLogs {
  readonly #byStore = new WeakMap<Store, Map<string, RelayedLog>>();

  /** Caught up with the store. An empty log is not remembered, since anyone can name one. */
  async open({ store, prefix }: Place, log: string): Promise<RelayedLog> {
    const logs = this.#byStore.get(store) ?? new Map<string, RelayedLog>();
    this.#byStore.set(store, logs);
    const name = prefix + log;
    const relayed = logs.get(name) ?? new RelayedLog(store, name);
    logs.set(name, relayed);
    await relayed.roster.sync().finally(() => {
      if (relayed.roster.length === 0 && logs.get(name) === relayed) logs.delete(name);
    });
    return relayed;
  }
}
