// Hosts run this after every tool call of every chat, so until a chat proves to be joined it loads almost nothing.
import { readFileSync, writeSync } from 'node:fs';
import type { App } from '@ringi/app';
import { type Environment, homePath } from '@ringi/app/paths';
import { joinedHandle } from './chat.ts';
import { readHookEvent } from './formats.ts';
import { claudeWaker, codexWaker } from './wake.ts';

const WAKERS = { '--wake': claudeWaker, '--queue': codexWaker };

/** `ringi hook`. Returns the exit code, and never fails: a fault of ours must not cost the host its turn. */
export async function runHook(
  env: Environment,
  flags: readonly string[],
  openApp: (home: string) => Promise<App>,
): Promise<number> {
  try {
    const event = readHookEvent(readFileSync(0, 'utf8'));
    // A watcher starts the next run itself, inside the budget.
    if (!event || env.RINGI_RUN) return 0;
    const [, wakerFor] = Object.entries(WAKERS).find(([flag]) => flags.includes(flag)) ?? [];
    const waker = wakerFor?.(event, env);
    if (wakerFor && !waker) return 0;
    const home = homePath(env);
    const handle = joinedHandle(event, home, env.RINGI_SESSION?.trim());
    if (!handle) return 0;
    const [app, { answer, waitForMail }] = await Promise.all([openApp(home), import('./answer.ts')]);
    if (waker) {
      const notice = await waitForMail(app, handle, waker.hostPid);
      return notice ? waker.wake(notice) : 0;
    }
    const output = await answer(app, handle, event);
    if (output) writeSync(1, `${JSON.stringify(output)}\n`);
  } catch (error) {
    if (env.RINGI_DEBUG) console.error(error);
  }
  return 0;
}
