// Hosts run this after every tool call of every chat, so until a chat proves to be joined it loads almost nothing.
import { readFileSync, writeSync } from 'node:fs';
import type { App } from '@ringi/app';
import { type Environment, homePath } from '@ringi/app/paths';
import { joinedHandle } from './chat.ts';
import { type HookEvent, readHookEvent } from './formats.ts';

/** Claude Code starts a turn with the stderr of a background hook that exits with this. */
const WAKE_CODE = 2;

/** Other programs run Claude Code's hooks too, in the foreground, where a waiter would hold up the turn. */
const canBeWoken = ({ cursor }: HookEvent, env: Environment): boolean =>
  !cursor && env.CLAUDECODE === '1' && !env.CLAUDE_CODE_ENTRYPOINT?.startsWith('sdk');

/** `ringi hook`. Returns the exit code, and never fails: a fault of ours must not cost the host its turn. */
export async function runHook(
  env: Environment,
  wake: boolean,
  openApp: (home: string) => Promise<App>,
): Promise<number> {
  try {
    const event = readHookEvent(readFileSync(0, 'utf8'));
    // A watcher starts the next run itself, inside the budget.
    if (!event || env.RINGI_RUN || (wake && !canBeWoken(event, env))) return 0;
    const home = homePath(env);
    const handle = joinedHandle(event, home, env.RINGI_SESSION?.trim());
    if (!handle) return 0;
    const [app, { answer, waitForMail }] = await Promise.all([openApp(home), import('./answer.ts')]);
    if (wake) {
      const notice = await waitForMail(app, handle, Number(env.CLAUDE_PID) || process.ppid);
      if (notice) writeSync(2, `${notice}\n`);
      return notice ? WAKE_CODE : 0;
    }
    const output = await answer(app, handle, event);
    if (output) writeSync(1, `${JSON.stringify(output)}\n`);
  } catch (error) {
    if (env.RINGI_DEBUG) console.error(error);
  }
  return 0;
}
