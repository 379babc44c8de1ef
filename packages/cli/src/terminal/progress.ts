import type { Output } from './output.ts';

const INTERVAL_MS = 200;
const CLEAR_LINE = '\r\x1b[2K';

/** One line on a terminal, for work that takes long enough to wonder about. */
export class Progress {
  readonly #output: Output;
  #last = Date.now();
  #showing = false;

  constructor(output: Output) {
    this.#output = output;
  }

  /** A `total` of 0 is unknown. */
  update(label: string, done: number, total: number): void {
    if (Date.now() - this.#last < INTERVAL_MS || !this.#output.isTerminal) return;
    this.#last = Date.now();
    this.#showing = true;
    this.#output.write(`${CLEAR_LINE}${label}: ${done}${total > 0 ? ` of ${total}` : ''}`);
  }

  clear(): void {
    if (this.#showing) this.#output.write(CLEAR_LINE);
    this.#showing = false;
  }
}
