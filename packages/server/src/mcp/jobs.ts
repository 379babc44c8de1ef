import { setTimeout } from 'node:timers/promises';
import { isStream, type Outcome, type Result } from '@ringi/app';
import { MAX_WAIT_SECONDS } from './catalog.ts';

const ITEMS_KEPT = 200;

/** Operations that may outlast a tool call, such as a conversation. They go on for as long as the server does. */
export class Jobs {
  readonly #closed: AbortSignal;
  readonly #report: (error: unknown) => void;
  readonly #running = new Set<Promise<unknown>>();

  constructor(closed: AbortSignal, report: (error: unknown) => void) {
    this.#closed = closed;
    this.#report = report;
  }

  /** Answers with all of the job's output, or when time is up with what there is. Until then `cancelled` stops it. */
  async start(run: (stop: AbortSignal) => Promise<Outcome>, cancelled: AbortSignal): Promise<Result> {
    const [stop, answered] = [new AbortController(), new AbortController()];
    cancelled.addEventListener('abort', () => stop.abort(), { signal: answered.signal });
    const items: Result[] = [];
    const job = run(AbortSignal.any([stop.signal, this.#closed])).then(async ({ result, acknowledge }) => {
      if (isStream(result)) for await (const item of result) if (items.push(item) > ITEMS_KEPT) items.shift();
      await acknowledge();
      return isStream(result) ? { items } : result;
    });
    const ended = job
      .catch((error: unknown) => answered.signal.aborted && this.#report(error))
      .finally(() => this.#running.delete(ended));
    this.#running.add(ended);
    const soFar = setTimeout(MAX_WAIT_SECONDS * 1000, { items, running: true }, { signal: answered.signal });
    return Promise.race([job, soFar]).finally(() => answered.abort());
  }

  ended(): Promise<unknown> {
    return Promise.all(this.#running);
  }
}
