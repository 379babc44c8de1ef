import type { ChildProcessWithoutNullStreams } from 'node:child_process';
import { once } from 'node:events';
import type { Socket } from 'node:net';
import { Damaged } from './faults.ts';
import { cannotStartGit, endGit, startGit } from './run.ts';

interface Request {
  oid: string;
  /** How many more bytes are worth keeping. */
  room: number;
  chunks: Buffer[];
  resolve(content: Buffer): void;
  reject(error: Error): void;
}

/** An idle reader would keep packs that git has since replaced from leaving the disk. */
const IDLE_MS = 10_000;

/** Reads packed objects through one `git cat-file --batch`, which maps a pack instead of loading it. */
export class CatFile {
  readonly #gitdir: string;
  #child: ChildProcessWithoutNullStreams | undefined;
  #idle: NodeJS.Timeout | undefined;
  #waiting: Request[] = [];
  #header = '';
  /** What is left of the current object and the newline after it, or 0 between objects. */
  #left = 0;

  constructor(gitdir: string) {
    this.#gitdir = gitdir;
  }

  read(oid: string, most: number): Promise<Buffer> {
    return new Promise((resolve, reject) => {
      const child = this.#child ?? this.#start();
      if (this.#waiting.push({ oid, room: most, chunks: [], resolve, reject }) === 1) this.#hold('ref');
      child.stdin.write(`${oid}\n`);
    });
  }

  close(error: Error = new Damaged('git stopped while it read an object')): void {
    if (this.#child) endGit(this.#child);
    this.#child = undefined;
    clearTimeout(this.#idle);
    this.#header = '';
    this.#left = 0;
    for (const request of this.#waiting.splice(0)) request.reject(error);
  }

  #start(): ChildProcessWithoutNullStreams {
    const child = startGit(this.#gitdir, ['cat-file', '--batch']);
    child.stderr.resume();
    child.stdout.on('data', (data: Buffer) => this.#child === child && this.#receive(data));
    child.on('error', (error) => this.#child === child && this.close(cannotStartGit(error)));
    child.on('close', () => this.#child === child && this.close());
    this.#idle = setTimeout(() => (this.#waiting.length > 0 ? this.#idle?.refresh() : this.close()), IDLE_MS).unref();
    this.#child = child;
    return child;
  }

  /** Only a pending read keeps the program alive. */
  #hold(method: 'ref' | 'unref'): void {
    this.#idle?.refresh();
    this.#child?.[method]();
    for (const pipe of this.#child?.stdio ?? []) (pipe as Socket | null)?.[method]();
  }

  #receive(data: Buffer): void {
    let at = 0;
    for (let request = this.#waiting[0]; request && at < data.length; request = this.#waiting[0]) {
      if (this.#left === 0) {
        const newline = data.indexOf(10, at);
        this.#header += data.toString('latin1', at, newline < 0 ? undefined : newline);
        if (newline < 0) return;
        const size = Number(this.#header.split(' ')[2]);
        if (Number.isNaN(size)) return void this.close(new Damaged(`object ${request.oid} is missing`));
        [at, this.#header, this.#left] = [newline + 1, '', size + 1];
        request.room = Math.min(request.room, size);
      }
      const taken = Math.min(this.#left, data.length - at);
      const kept = Math.min(taken, request.room);
      if (kept > 0) request.chunks.push(data.subarray(at, at + kept));
      request.room -= kept;
      this.#left -= taken;
      at += taken;
      if (this.#left === 0) this.#waiting.shift()?.resolve(Buffer.concat(request.chunks));
    }
    if (this.#waiting.length === 0) this.#hold('unref');
  }
}

/** A packed attachment gets a process of its own, so that a slow consumer holds up no other read. */
export async function* streamPacked(gitdir: string, oid: string): AsyncGenerator<Buffer> {
  const child = startGit(gitdir, ['cat-file', 'blob', oid]);
  const closed = once(child, 'close').catch((error: Error) => [cannotStartGit(error)]);
  child.stderr.resume();
  child.stdin.end();
  try {
    yield* child.stdout;
    const [status] = await closed;
    if (status !== 0) throw status instanceof Error ? status : new Damaged(`object ${oid} cannot be read`);
  } finally {
    endGit(child);
  }
}
