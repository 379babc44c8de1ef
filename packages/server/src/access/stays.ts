import type { HttpContext } from '../http/context.ts';
import type { Meter } from '../http/limits.ts';
import { refusalOf, type Visitor } from './visitor.ts';

const SWEEP_MS = 1000;

/** Requests that stay open: each counts as a stream, and none outlasts its credential or the server. */
export class Stays {
  readonly #meter: Meter;
  readonly #open = new Map<AbortController, Visitor>();
  readonly #stop: AbortSignal;

  constructor(meter: Meter, stop: AbortSignal) {
    this.#meter = meter;
    this.#stop = stop;
    const sweep = setInterval(() => this.#end((visitor) => refusalOf(visitor) !== undefined), SWEEP_MS).unref();
    stop.addEventListener('abort', () => {
      clearInterval(sweep);
      this.#end(() => true);
    });
  }

  /** Aborts when the caller has gone, its credential has ended, or the server stops. */
  begin({ env: { outgoing } }: HttpContext, visitor: Visitor): AbortSignal {
    if (outgoing.destroyed || this.#stop.aborted) return AbortSignal.abort();
    const closeStream = this.#meter.openStream(visitor.id);
    const stay = new AbortController();
    this.#open.set(stay, visitor);
    outgoing.once('close', () => {
      closeStream();
      this.#open.delete(stay);
      stay.abort();
    });
    return stay.signal;
  }

  #end(isOver: (visitor: Visitor) => boolean): void {
    for (const [stay, visitor] of this.#open) if (isOver(visitor)) stay.abort();
  }
}
