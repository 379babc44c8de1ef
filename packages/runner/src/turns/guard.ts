import { type ChildProcess, spawn } from 'node:child_process';

/** The time between asking a group to end and killing it. */
export const GRACE_SECONDS = 3;

/**
 * If this process is killed, nobody enforces the time limits. The guard, a shell that is told which groups are running,
 * then sees its stdin close and ends them.
 */
export class Guard {
  readonly #groups = new Set<number>();
  #shell: ChildProcess | undefined;

  add(group: number): void {
    this.#groups.add(group);
    this.#tell();
  }

  remove(group: number): void {
    this.#groups.delete(group);
    this.#shell?.stdin?.write(this.#line());
  }

  close(): void {
    this.#shell?.kill('SIGKILL');
  }

  #line(): string {
    return `${[...this.#groups].map((group) => `-${group}`).join(' ')}\n`;
  }

  #tell(): void {
    if (this.#shell?.exitCode !== null || this.#shell.signalCode !== null) {
      const end = `kill -TERM $groups; sleep ${GRACE_SECONDS}; kill -KILL $groups`;
      const script = `groups=; while read line; do groups=$line; done; [ -z "$groups" ] || { ${end}; }`;
      this.#shell = spawn('/bin/sh', ['-c', script], { detached: true, stdio: ['pipe', 'ignore', 'ignore'] });
      this.#shell.stdin?.on('error', () => {});
      this.#shell.on('error', () => {
        for (const group of this.#groups) signalGroup(group, 'SIGKILL');
      });
    }
    this.#shell.stdin?.write(this.#line());
  }
}

export function signalGroup(group: number, signal: NodeJS.Signals): void {
  try {
    process.kill(-group, signal);
  } catch {
    // The group is already empty.
  }
}
