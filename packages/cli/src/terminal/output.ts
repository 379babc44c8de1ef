import { fstatSync, writeSync } from 'node:fs';
import { errorCode } from '@ringi/app';

/** The reader has gone, as in `ringi log | head`. Nothing after this counts as shown. */
export class OutputClosed extends Error {}

const PAUSE = new Int32Array(new SharedArrayBuffer(4));

/** Writes straight to a descriptor: `process.stdout` takes milliseconds to set up, and cannot say when it has flushed. */
export class Output {
  readonly #fd: 1 | 2;
  #isTerminal: boolean | undefined;

  constructor(fd: 1 | 2) {
    this.#fd = fd;
  }

  get isTerminal(): boolean {
    this.#isTerminal ??=
      fstatSync(this.#fd).isCharacterDevice() && process.getBuiltinModule('node:tty').isatty(this.#fd);
    return this.#isTerminal;
  }

  get columns(): number {
    return (this.isTerminal && (this.#fd === 1 ? process.stdout : process.stderr).columns) || 120;
  }

  write(data: string | Uint8Array): void {
    const bytes = typeof data === 'string' ? Buffer.from(data) : data;
    for (let written = 0; written < bytes.length; ) {
      try {
        written += writeSync(this.#fd, bytes, written);
      } catch (error) {
        if (errorCode(error) === 'EPIPE') throw new OutputClosed();
        if (errorCode(error) !== 'EAGAIN') throw error;
        Atomics.wait(PAUSE, 0, 0, 1);
      }
    }
  }
}
