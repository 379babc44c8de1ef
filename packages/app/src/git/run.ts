import { execFile } from 'node:child_process';
import { LIMITS, RingiError } from '@ringi/core';

export interface GitOptions {
  env?: Record<string, string>;
  input?: Uint8Array | string;
}

export interface GitResult {
  ok: boolean;
  stdout: Buffer;
  stderr: string;
}

/** Set inside a git hook, these would point every call at the hook's repository and index. */
const INHERITED = ['GIT_DIR', 'GIT_WORK_TREE', 'GIT_INDEX_FILE', 'GIT_COMMON_DIR', 'GIT_DIFF_OPTS'];

/** Runs git, and leaves it to the caller what a failure means. */
export function tryGit(cwd: string, args: string[], options: GitOptions = {}): Promise<GitResult> {
  const inherited = Object.entries(process.env).filter(([name]) => !INHERITED.includes(name));
  const env = { ...Object.fromEntries(inherited), LC_ALL: 'C', ...options.env };
  return new Promise((resolve, reject) => {
    const settings = { env, encoding: 'buffer', maxBuffer: LIMITS.attachmentBytes } as const;
    const child = execFile('git', ['-C', cwd, ...args], settings, (error, stdout, stderr) => {
      if (error?.code === 'ERR_CHILD_PROCESS_STDIO_MAXBUFFER') {
        const hint = 'Add build output and other large files to .gitignore.';
        reject(new RingiError('too-large', 'The change is larger than 64 MiB, the limit for an attachment.', { hint }));
      } else if (typeof error?.code === 'string') {
        const hint = 'Install git 2.32 or later, and allow this process to start it.';
        reject(new RingiError('no-git', `Cannot start git (${error.code}).`, { hint, cause: error }));
      } else resolve({ ok: !error, stdout, stderr: stderr.toString().trim() });
    });
    // Git may exit before it has read its input; its exit status tells the rest.
    child.stdin?.on('error', () => {}).end(options.input);
  });
}

export async function gitBytes(cwd: string, args: string[], options?: GitOptions): Promise<Buffer> {
  const { ok, stdout, stderr } = await tryGit(cwd, args, options);
  if (ok) return stdout;
  throw new RingiError('git-failed', `git failed in ${cwd}: ${stderr}`, { hint: 'Put that right, and try again.' });
}

export async function git(cwd: string, args: string[], options?: GitOptions): Promise<string> {
  return (await gitBytes(cwd, args, options)).toString().replace(/\n$/, '');
}

/** The top of the working tree that holds `cwd`. */
export async function topOf(cwd: string): Promise<string> {
  const { ok, stdout, stderr } = await tryGit(cwd, ['rev-parse', '--show-toplevel']);
  if (ok) return stdout.toString().replace(/\n$/, '');
  throw new RingiError('no-repository', `${cwd} is not in a git working tree (${stderr}).`, {
    hint: 'Use a folder inside the repository.',
  });
}

export async function commitOf(cwd: string, revision: string): Promise<string | undefined> {
  const args = ['rev-parse', '--verify', '--quiet', '--end-of-options', `${revision}^{commit}`];
  const { ok, stdout } = await tryGit(cwd, args);
  return ok ? stdout.toString().trim() : undefined;
}

export async function headOf(cwd: string): Promise<string> {
  const head = await commitOf(cwd, 'HEAD');
  if (head) return head;
  throw new RingiError('no-commit', `The repository at ${cwd} has no commit yet.`, { hint: 'Make a first commit.' });
}
