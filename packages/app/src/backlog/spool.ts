import { closeSync, mkdtempSync, openSync, readSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** A copy of the input in a file with no name. It can be read many times, costs no memory, and cannot change meanwhile. */
export class Spool {
  length = 0;
  readonly #file: number;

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
    const bytes = Buffer.allocUnsafe(end - start);
    return bytes.subarray(0, readSync(this.#file, bytes, 0, bytes.length, start));
  }

  close(): void {
    closeSync(this.#file);
  }
}
