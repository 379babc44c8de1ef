import { HttpError } from './errors.ts';

export interface Limits {
  /** Requests a second for one credential, or for one address that has shown none. */
  rate: number;
  /** Event streams and waiting requests, over all callers. */
  streams: number;
  /** Of a request to the API, MCP or A2A. Attachments travel in it as base64. */
  bodyBytes: number;
  /** How long a stream's reader may take nothing while there is more for it, before it is dropped. */
  stallMs: number;
}

export const DEFAULT_LIMITS: Limits = {
  rate: 500,
  streams: 2000,
  bodyBytes: 8 * 1024 * 1024,
  stallMs: 10_000,
};

/** A caller may use this many seconds of its rate at once. */
const BURST_SECONDS = 4;
const SWEEP_ABOVE = 10_000;

/** Counts requests and open streams for each caller. */
export class Meter {
  readonly limits: Limits;
  /** By caller, the time at which its past requests are paid off. */
  readonly #paidAt = new Map<string, number>();
  readonly #streams = new Map<string, number>();
  #allStreams = 0;
  #nextSweep = 0;

  constructor(limits: Limits) {
    this.limits = limits;
  }

  request(caller: string): void {
    const { rate } = this.limits;
    const now = performance.now();
    const paidAt = Math.max(now, this.#paidAt.get(caller) ?? 0) + 1000 / rate;
    if (paidAt - now > BURST_SECONDS * 1000)
      throw new HttpError(429, 'too-fast', `That is over the limit of ${rate} requests a second.`, 'Wait a second.');
    if (this.#paidAt.size > SWEEP_ABOVE && now > this.#nextSweep) {
      this.#nextSweep = now + 1000;
      for (const [idle, time] of this.#paidAt) if (time < now) this.#paidAt.delete(idle);
    }
    this.#paidAt.set(caller, paidAt);
  }

  /** Returns the function that ends the count. No one caller can take more than half of the streams. */
  openStream(caller: string): () => void {
    const { streams } = this.limits;
    const own = this.#streams.get(caller) ?? 0;
    if (this.#allStreams >= streams || own >= Math.ceil(streams / 2)) {
      throw new HttpError(
        429,
        'too-many-streams',
        `That is over the limit of ${streams} open streams, of which one caller may hold half.`,
        'Close one first.',
      );
    }
    this.#count(caller, 1);
    return () => this.#count(caller, -1);
  }

  #count(caller: string, step: number): void {
    const count = (this.#streams.get(caller) ?? 0) + step;
    this.#allStreams += step;
    if (count > 0) this.#streams.set(caller, count);
    else this.#streams.delete(caller);
  }
}
