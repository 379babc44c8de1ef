import { setTimeout as sleep } from 'node:timers/promises';
import type { Room } from '@ringi/core';

const RETRY_MS = 2000;

/** Sends what seats on remote hubs had to queue. A caller who was told "queued" may never call again. */
export class Courier {
  readonly #rooms = new Set<Room>();
  readonly #stop: AbortSignal;
  readonly #report: (error: unknown) => void;

  constructor(stop: AbortSignal, report: (error: unknown) => void) {
    this.#stop = stop;
    this.#report = report;
  }

  serve(room: Room): void {
    if (!room.remote || this.#rooms.has(room)) return;
    this.#rooms.add(room);
    void this.#keepSending(room)
      .catch(this.#report)
      .finally(() => this.#rooms.delete(room));
  }

  async #keepSending(room: Room): Promise<void> {
    while (await sleep(RETRY_MS, true, { signal: this.#stop }).catch(() => false)) await room.outbox.flush();
  }
}
