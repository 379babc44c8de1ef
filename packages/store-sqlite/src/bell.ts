import { closeSync, constants, openSync, watch, writeSync } from 'node:fs';

/**
 * A one-byte file that writers touch after they commit. The database's own files will not do: they change before
 * a commit is visible, and on some systems watching one drops this process's locks on it.
 */
export class Bell {
  readonly #path: string;
  #fd: number | undefined;

  constructor(path: string) {
    this.#path = path;
  }

  ring(): void {
    try {
      writeSync(this.#open(), '\n', 0);
    } catch {
      // Only a hint: the append has succeeded, and readers also poll.
    }
  }

  /** Resolves once `happened` is true, which it checks now and at every ring, or on `stop`. */
  until(happened: () => boolean, stop: AbortSignal): Promise<void> {
    return new Promise((resolve, reject) => {
      this.#open();
      const end = (error?: unknown): void => {
        watcher.close();
        stop.removeEventListener('abort', check);
        if (error) reject(error);
        else resolve();
      };
      const check = (): void => {
        try {
          if (stop.aborted || happened()) end();
        } catch (error) {
          end(error);
        }
      };
      const watcher = watch(this.#path, check).on('error', end);
      stop.addEventListener('abort', check);
      check();
    });
  }

  close(): void {
    if (this.#fd !== undefined) closeSync(this.#fd);
    this.#fd = undefined;
  }

  #open(): number {
    this.#fd ??= openSync(this.#path, constants.O_WRONLY | constants.O_CREAT);
    return this.#fd;
  }
}
