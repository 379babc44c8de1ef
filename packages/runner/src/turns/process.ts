import { spawn } from 'node:child_process';
import type { Readable } from 'node:stream';
import { RingiError } from '@ringi/core';
import { GRACE_SECONDS, Guard, signalGroup } from './guard.ts';
import { withoutSecrets } from './secrets.ts';

export const TAIL_CHARS = 2000;
/** Longer lines are cut. A host prints its whole answer as one JSON line, so this has to be generous. */
const LINE_CHARS = 4 * 1024 * 1024;
export type StreamName = 'stdout' | 'stderr';

export interface ProcessOptions {
  /** The time limit, after which the whole process group is ended. */
  seconds: number;
  /** Written to stdin, which is then closed. */
  input?: string;
  cwd?: string;
  env?: NodeJS.ProcessEnv;
  stop?: AbortSignal;
  /** The signal that asks the group to end, before SIGKILL. */
  interrupt?: NodeJS.Signals;
  onLine?(line: string, stream: StreamName): void;
  /** Sharing one among many commands saves starting a process for each. Its owner closes it. */
  guard?: Guard;
}

export interface ProcessResult {
  outcome: 'ok' | 'failed' | 'timeout' | 'stopped';
  /** Null when a signal ended the command, or it never started. */
  exitCode: number | null;
  seconds: number;
  /** The end of what it printed, both streams together, with the environment's secrets masked. */
  tail: string;
}

/** The arguments that run a command line which the operator wrote. Never build one from message text. */
export function shellCommand(command: string): string[] {
  return ['/bin/sh', '-c', command];
}

/** Runs a command in a process group of its own. Nothing in that group outlives the call, or this process. */
export async function runProcess(argv: readonly string[], options: ProcessOptions): Promise<ProcessResult> {
  if (process.platform === 'win32') {
    throw new RingiError('no-process-groups', 'Running agents needs process groups, which Windows lacks.', {
      hint: 'Run this command under WSL.',
    });
  }
  if (options.stop?.aborted) return { outcome: 'stopped', exitCode: null, seconds: 0, tail: '' };
  const started = performance.now();
  const [program = '', ...args] = argv;
  const child = spawn(program, args, { cwd: options.cwd, env: options.env, detached: true });
  const group = child.pid;
  if (group === undefined) {
    const error = await new Promise<Error>((resolve) => child.once('error', resolve));
    return { outcome: 'failed', exitCode: null, seconds: 0, tail: `cannot start ${program}: ${error.message}` };
  }
  // A command may exit without reading its input.
  child.stdin.on('error', () => {});
  child.stdin.end(options.input ?? '');
  const guard = options.guard ?? new Guard();
  guard.add(group);

  let tail = '';
  for (const name of ['stdout', 'stderr'] as const) {
    child[name].setEncoding('utf8').on('data', (chunk: string) => {
      tail = (tail + chunk).slice(-TAIL_CHARS * 4);
    });
    if (options.onLine) splitLines(child[name], (line) => options.onLine?.(line, name));
  }

  let cutShort: 'timeout' | 'stopped' | undefined;
  let grace: NodeJS.Timeout | undefined;
  const endGroup = (why?: 'timeout' | 'stopped'): void => {
    if (grace) return;
    cutShort = why;
    signalGroup(group, (why && options.interrupt) ?? 'SIGTERM');
    grace = setTimeout(() => {
      signalGroup(group, 'SIGKILL');
      // A process that left the group may still hold the pipes open.
      child.stdout.destroy();
      child.stderr.destroy();
    }, GRACE_SECONDS * 1000);
  };
  const onStop = (): void => endGroup('stopped');
  const limit = setTimeout(() => endGroup('timeout'), options.seconds * 1000);
  options.stop?.addEventListener('abort', onStop);
  child.once('exit', () => endGroup());

  const exitCode = await new Promise<number | null>((resolve) => child.once('close', resolve));
  clearTimeout(limit);
  clearTimeout(grace);
  options.stop?.removeEventListener('abort', onStop);
  signalGroup(group, 'SIGKILL');
  if (options.guard) guard.remove(group);
  else guard.close();
  const seconds = (performance.now() - started) / 1000;
  // Cut only now, or the end of a secret could be left.
  tail = withoutSecrets(tail, options.env).slice(-TAIL_CHARS);
  return { outcome: cutShort ?? (exitCode === 0 ? 'ok' : 'failed'), exitCode, seconds, tail };
}

/** Unlike node:readline, holds a bounded part of a line that never ends. */
function splitLines(stream: Readable, onLine: (line: string) => void): void {
  let pending = '';
  stream.on('data', (chunk: string) => {
    chunk.split('\n').forEach((part, index) => {
      if (index > 0) {
        onLine(pending);
        pending = '';
      }
      if (pending.length < LINE_CHARS) pending += part;
    });
  });
  stream.once('close', () => pending && onLine(pending));
}
