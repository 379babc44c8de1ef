import { closeSync, mkdtempSync, openSync, readSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const READ_AHEAD_BYTES = 64 * 1024;

/** A copy of the input in a file with no name. It can be read many times, costs no memory, and cannot change meanwhile. */
export class Spool {
  length = 0;
  readonly #file: number;
  #window: Buffer = Buffer.alloc(0);
  #windowStart = 0;

  constructor() {
    const folder = mkdtempSync(join(tmpdir(), 'ringi-backlog-'));
    this.#file = openSync(join(folder, 'lines'), 'w+');
    rmSync(folder, { recursive: true });
  }

  append(chunk: Uint8Array): void {
    writeFileSync(this.#file, chunk);
    this.length += chunk.length;
  }

  subarray(start: number, end: number): Buffer {
    const from = this.#windowStart;
    if (start < from || Math.min(end, this.length) > from + this.#window.length) {
      // Reading ahead pays only while lines are asked for in order.
      const ahead = start >= from && start < from + 2 * READ_AHEAD_BYTES ? READ_AHEAD_BYTES : 0;
      const bytes = Buffer.allocUnsafe(Math.max(end - start, ahead));
      this.#window = bytes.subarray(0, readSync(this.#file, bytes, 0, bytes.length, start));
      this.#windowStart = start;
    }
    return this.#window.subarray(start - this.#windowStart, end - this.#windowStart);
  }

  close(): void {
    closeSync(this.#file);
  }
}
