import { randomBytes } from 'node:crypto';
import { rmSync, statSync, writeFileSync } from 'node:fs';
import { uptime } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Home, isRunning, listFolder, makeFolder } from '@ringi/app';

const TRIES = 8;

/**
 * Lets some number of this machine's processes hold a name at once. Each writes a file of its own and then counts, so
 * no two ever contend for one file, and a dead holder's can be removed by anyone.
 */
export class Lock {
  readonly #home: Home;
  readonly #name: string;
  readonly #places: number;

  constructor(home: Home, name: string, places = 1) {
    this.#home = home;
    this.#name = name;
    this.#places = places;
  }

  /** The process ids of those who hold it. */
  holders(): number[] {
    const booted = Date.now() - uptime() * 1000;
    return listFolder(this.#folder).flatMap((file) => {
      const [name, pid] = file.split('@');
      if (name !== this.#name) return [];
      const path = join(this.#folder, file);
      // After a restart of the machine or of a container, a process id names someone else.
      const since = Number(pid) === process.pid ? performance.timeOrigin : booted;
      if ((statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0) > since && isRunning(Number(pid)))
        return Number(pid);
      rmSync(path, { force: true });
      return [];
    });
  }

  /** Resolves with the function that lets go, or with undefined when every place is taken. */
  async take(): Promise<(() => void) | undefined> {
    this.#home.ensure();
    makeFolder(this.#folder);
    const path = join(this.#folder, `${this.#name}@${process.pid}@${randomBytes(4).toString('hex')}`);
    const release = (): void => rmSync(path, { force: true });
    for (let tries = 0; tries < TRIES; tries++) {
      if (this.holders().length < this.#places) {
        writeFileSync(path, '');
        if (this.holders().length <= this.#places) return release;
        // Two who came at once both step back.
        release();
      }
      await sleep(Math.random() * 40);
    }
    return undefined;
  }

  /** Waits for a place. Resolves with undefined only on `stop`. */
  async wait(stop?: AbortSignal): Promise<(() => void) | undefined> {
    let release: (() => void) | undefined;
    while (!release && !stop?.aborted) release = await this.take();
    return release;
  }

  get #folder(): string {
    return join(this.#home.path, 'locks');
  }
}
