import type { ServerResponse } from 'node:http';

const HEARTBEAT_MS = 15_000;
/** Large writes go out in pieces, so that a reader who makes slow progress is not taken for one who makes none. */
const PIECE_BYTES = 64 * 1024;

/** JSON has no raw line break, so no text in `data` can end the event or start another. */
export const frame = (data: unknown, event?: string, id?: number): string =>
  `${id === undefined ? '' : `id: ${id}\n`}${event ? `event: ${event}\n` : ''}data: ${JSON.stringify(data)}\n\n`;

/** Server-sent events on one response. */
export class EventStream {
  readonly #outgoing: ServerResponse;
  readonly #stallMs: number;

  constructor(outgoing: ServerResponse, stallMs: number) {
    this.#outgoing = outgoing;
    this.#stallMs = stallMs;
    outgoing.writeHead(200, { 'content-type': 'text/event-stream', 'x-accel-buffering': 'no' });
    const heartbeat = setInterval(() => this.open && !this.#sending && outgoing.write(': ping\n\n'), HEARTBEAT_MS);
    outgoing.once('close', () => clearInterval(heartbeat));
    heartbeat.unref();
  }

  /** In the middle of an event. */
  #sending = false;

  get open(): boolean {
    return !this.#outgoing.destroyed && !this.#outgoing.writableEnded;
  }

  /** Returns a promise if the reader must catch up before the next call. A reader that stalls is dropped. */
  send(bytes: Buffer): Promise<void> | undefined {
    if (!this.open) return undefined;
    if (bytes.length > PIECE_BYTES) return this.#sendInPieces(bytes);
    return this.#outgoing.write(bytes) ? undefined : this.#drained();
  }

  end(last?: string): void {
    if (!this.open) return;
    if (this.#sending || this.#outgoing.writableNeedDrain) this.#outgoing.destroy();
    else this.#outgoing.end(last);
  }

  async #sendInPieces(bytes: Buffer): Promise<void> {
    this.#sending = true;
    for (let at = 0; at < bytes.length && this.open; at += PIECE_BYTES)
      await this.send(bytes.subarray(at, at + PIECE_BYTES));
    this.#sending = false;
  }

  #drained(): Promise<void> {
    const outgoing = this.#outgoing;
    return new Promise((resolve) => {
      const drop = setTimeout(() => outgoing.destroy(), this.#stallMs);
      const done = (): void => {
        clearTimeout(drop);
        outgoing.off('drain', done).off('close', done);
        resolve();
      };
      outgoing.on('drain', done).on('close', done);
    });
  }
}
