import type { Context } from '@ringi/app';
import type { RoomRef } from '@ringi/core';
import { pathWithRingi } from '../watch/seat.ts';

/** Lets these agents' commands call `ringi agent` in their seats, and not act as the operator, while `work` lasts. */
export async function withSessions<T>(
  context: Context,
  { name, id }: RoomRef,
  agents: readonly string[],
  work: (launch: { env: NodeJS.ProcessEnv; sessionOf(agent: string): string }) => Promise<T>,
): Promise<T> {
  const { sessions } = context.app.home;
  const handleOf = (agent: string): string => `run-${process.pid}-${id.slice(0, 8)}-${agents.indexOf(agent)}`;
  for (const left of sessions.list()) {
    if (left.kind === 'run' && left.room.id === id && !sessions.isLive(left) && agents.includes(left.agent))
      sessions.remove(left.handle);
  }
  try {
    for (const agent of agents)
      sessions.save({
        hub: context.hubName(),
        room: { name, id },
        agent,
        handle: handleOf(agent),
        kind: 'run',
        pid: process.pid,
      });
    return await work({ env: { ...context.terminal.env, PATH: pathWithRingi(context) }, sessionOf: handleOf });
  } finally {
    for (const agent of agents) sessions.remove(handleOf(agent));
  }
}
