import { writeSync } from 'node:fs';
import type { Environment } from '@ringi/app/paths';
import type { HookEvent } from './formats.ts';

/** How a hook that runs in the background starts a turn in its host's idle chat. */
export interface Waker {
  /** The chat is over once this process is. */
  hostPid: number;
  /** Returns the hook's exit code. */
  wake(notice: string): number;
}

const QUEUE_TIMEOUT_MS = 30_000;

/** Claude Code starts a turn with the stderr of a background hook that exits with 2. */
export function claudeWaker({ cursor }: HookEvent, env: Environment): Waker | undefined {
  // Other programs run Claude Code's hooks too, in the foreground, where a waiter would hold up the turn.
  if (cursor || env.CLAUDECODE !== '1' || env.CLAUDE_CODE_ENTRYPOINT?.startsWith('sdk')) return undefined;
  return {
    hostPid: Number(env.CLAUDE_PID) || process.ppid,
    wake(notice): number {
      writeSync(2, `${notice}\n`);
      return 2;
    },
  };
}

/** A background hook's output starts no turn in Codex. A message in the thread's queue does. */
export const codexWaker = ({ chat }: HookEvent): Waker => ({
  hostPid: process.ppid,
  wake(notice): number {
    const args = ['queue', `--thread=${chat}`, `--message=${notice}`];
    process
      .getBuiltinModule('node:child_process')
      .execFileSync('codex', args, { stdio: 'pipe', timeout: QUEUE_TIMEOUT_MS });
    return 0;
  },
});
