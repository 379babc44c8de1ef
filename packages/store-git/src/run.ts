import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { RingiError } from '@ringi/core';

export interface RunOptions {
  input?: string;
  env?: Record<string, string>;
  /** Ends git once it has printed nothing for this long. A transfer prints progress, so a slow one survives. */
  silenceMs?: number;
  stop?: AbortSignal | undefined;
}

export interface Outcome {
  ok: boolean;
  stdout: string;
  stderr: string;
  timedOut: boolean;
}

/** Git sets these for its hooks. Inherited from one, they would aim our commands at the user's own repository. */
const FOREIGN_REPOSITORY =
  /^GIT_(DIR|WORK_TREE|COMMON_DIR|INDEX_FILE|NAMESPACE|PREFIX|QUARANTINE_PATH|(SHALLOW|GRAFT)_FILE|\w*OBJECT_DIRECTOR\w+)$/;

const UNATTENDED = {
  GIT_TERMINAL_PROMPT: '0',
  GIT_ASKPASS: '',
  SSH_ASKPASS_REQUIRE: 'never',
  GCM_INTERACTIVE: 'never',
  GIT_NO_REPLACE_OBJECTS: '1',
  // Failures are told apart by their English text.
  LC_ALL: 'C',
};

const STDERR_KEPT = 64 * 1024;

export function startGit(gitdir: string, args: string[], env: RunOptions['env'] = {}): ChildProcessWithoutNullStreams {
  const inherited = Object.entries(process.env).filter(([name]) => !FOREIGN_REPOSITORY.test(name));
  const child = spawn('git', [`--git-dir=${gitdir}`, ...args], {
    env: { ...Object.fromEntries(inherited), ...UNATTENDED, ...env },
    // A session of its own has no terminal for ssh to prompt on, and can be ended together with its helpers.
    detached: process.platform !== 'win32',
    windowsHide: true,
  });
  // Git may exit before it reads its input, and then its exit status says why.
  child.stdin.on('error', () => {});
  return child;
}

export function endGit(child: ChildProcessWithoutNullStreams): void {
  if (child.pid === undefined || child.exitCode !== null || child.signalCode !== null) return;
  if (process.platform === 'win32') child.kill();
  else process.kill(-child.pid, 'SIGTERM');
}

export const cannotStartGit = (cause: Error): RingiError =>
  new RingiError('git-not-installed', `cannot start git (${cause.message})`, {
    hint: 'Install git 2.34 or later, and put it on the PATH.',
  });

export function runGit(gitdir: string, args: string[], options: RunOptions = {}): Promise<Outcome> {
  return new Promise((resolve, reject) => {
    const child = startGit(gitdir, args, options.env);
    const outcome: Outcome = { ok: false, stdout: '', stderr: '', timedOut: false };
    const finish = (): void => {
      clearTimeout(silence);
      options.stop?.removeEventListener('abort', finish);
      endGit(child);
      child.stdout.destroy();
      child.stderr.destroy();
      resolve(outcome);
    };
    const silence = setTimeout(() => {
      outcome.timedOut = child.exitCode === null;
      finish();
    }, options.silenceMs ?? 600_000);
    options.stop?.addEventListener('abort', finish);
    child.stdout.setEncoding('utf8').on('data', (text: string) => {
      outcome.stdout += text;
      silence.refresh();
    });
    child.stderr.setEncoding('utf8').on('data', (text: string) => {
      outcome.stderr = (outcome.stderr + text).slice(-STDERR_KEPT);
      silence.refresh();
    });
    child.on('error', (error) => {
      reject(cannotStartGit(error));
      finish();
    });
    child.on('exit', (status) => {
      outcome.ok = status === 0;
      // A shared SSH connection or a credential daemon can hold stderr open long after git has gone.
      const linger = (): void => void setTimeout(() => setImmediate(finish), 100).unref();
      if (child.stdout.readableEnded) linger();
      else child.stdout.on('end', linger);
    });
    child.on('close', finish);
    child.stdin.end(options.input);
  });
}
