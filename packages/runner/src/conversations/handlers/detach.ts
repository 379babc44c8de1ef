import { spawn } from 'node:child_process';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Context, HOST_CHAT_VARIABLES } from '@ringi/app';
import { RingiError, type Room } from '@ringi/core';
import { driverLock } from './following.ts';

/** Hands a conversation to a process of its own, which outlives the caller. Resolves once that has taken it up. */
export async function detach(bin: string, context: Context, room: Room): Promise<void> {
  const { app, caller } = context;
  const chatIds = Object.fromEntries(['RINGI_SESSION', ...HOST_CHAT_VARIABLES].map((name) => [name, undefined]));
  const child = spawn(process.execPath, [bin, 'convene', 'resume', room.name, '--hub', context.hubName(), '--json'], {
    cwd: caller.terminal?.cwd ?? caller.cwd,
    env: { ...(caller.terminal?.env ?? process.env), ...chatIds, RINGI_HOME: app.home.path },
    stdio: ['ignore', 'ignore', 'pipe'],
    detached: true,
  });
  let failure: unknown;
  child.on('error', (error) => {
    failure = error;
  });
  const complaint = text(child.stderr).catch(() => '');
  const hasEnded = (): boolean => failure !== undefined || child.exitCode !== null || child.signalCode !== null;
  const lock = driverLock(app.home, room);
  while (!hasEnded() && !lock.holders().includes(child.pid ?? 0)) await sleep(10);
  if (hasEnded() && child.exitCode !== 0) {
    throw new RingiError(
      'not-driven',
      `The driver of ${room.name} ended at once: ${failure ?? (await complaint).trim()}`,
      {
        hint: `See why with: ringi convene resume ${room.name}`,
      },
    );
  }
  child.stderr.destroy();
  child.unref();
}
