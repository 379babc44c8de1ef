import { Silence } from './faults.ts';

/** Ends one request when it stops making progress, so that a slow transfer may take as long as it needs. */
export class Watchdog {
  readonly #controller = new AbortController();
  readonly signal: AbortSignal = this.#controller.signal;
  readonly #limit: number;
  #timer: NodeJS.Timeout | undefined;

  constructor(limit: number) {
    this.#limit = limit;
  }

  /** Only time spent in here counts: a caller that is slow to consume a stream is not the server's silence. */
  async wait<T>(work: Promise<T>): Promise<T> {
    let onAbort = () => {};
    const aborted = new Promise<never>((_, reject) => {
      onAbort = () => reject(this.signal.reason);
    });
    this.signal.addEventListener('abort', onAbort);
    if (this.signal.aborted) onAbort();
    this.#timer = setTimeout(() => this.abort(new Silence(`no answer in ${this.#limit / 1000} s`)), this.#limit);
    try {
      return await Promise.race([aborted, work]);
    } finally {
      clearTimeout(this.#timer);
      this.#timer = undefined;
      this.signal.removeEventListener('abort', onAbort);
    }
  }

  progress(): void {
    this.#timer?.refresh();
  }

  abort(reason: unknown): void {
    this.#controller.abort(reason);
  }

  async *watch(chunks: AsyncIterable<Uint8Array>): AsyncIterable<Uint8Array> {
    const iterator = chunks[Symbol.asyncIterator]();
    try {
      for (let next = await this.wait(iterator.next()); !next.done; next = await this.wait(iterator.next())) {
        yield next.value;
      }
    } finally {
      // Not awaited: a stream that has gone silent would never answer.
      iterator.return?.().catch(() => {});
    }
  }
}
