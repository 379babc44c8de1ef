import { EVERYONE, OPERATOR, type Pong, RingiError, type Room, type Sent, ping as sendPing } from '@ringi/core';
import { cut, findMessage, presenceOf, toId } from '@ringi/core/internals';
import type { Context } from '../operations/context.ts';
import { withinTime } from '../stopping.ts';
import { parseDuration } from '../typed.ts';

const MAX_PING_MS = 3_600_000;

/** Says which recipients of a stored message had no chat or watcher when the room last heard from them. */
export function noteUnheard(context: Context, room: Room, { id, queued }: Sent): void {
  if (queued) return;
  const unheard = room.view((rows) =>
    (findMessage(rows, id)?.to ?? [])
      .filter((agent) => ![EVERYONE, OPERATOR, room.me].includes(agent))
      .filter((agent) => (presenceOf(rows, agent)?.listener ?? 'nobody') === 'nobody'),
  );
  if (unheard.length === 0) return;
  const command = `ringi ${room.me === OPERATOR ? '' : 'agent '}ping ${unheard[0]}`;
  context.note(
    `Nobody was listening for ${unheard.join(', ')} when last known, so the message waits. To check now: ${command}`,
  );
}

export type PingResult = Pong & { agent: string; milliseconds: number };

export async function ping(
  context: Context,
  input: { agent: string; note?: string; max?: string },
): Promise<PingResult> {
  const agent = toId(input.agent, 'agent name');
  const room = await context.room();
  const limit = Math.min(parseDuration(input.max ?? (room.remote ? '30' : '5'), '--max', 's'), MAX_PING_MS);
  const started = performance.now();
  const note = input.note && cut(input.note, 300);
  const pong = await withinTime(limit, context.caller.stop, (stop) => sendPing(room, agent, { note, stop }));
  if (pong) return { agent, ...pong, milliseconds: Math.round(performance.now() - started) };
  const listener = room.members.get(agent)?.listener ?? 'nobody';
  const hints = {
    chat: 'A chat had the seat last. A chat answers only while it waits for mail, and sees its mail at its next turn.',
    watcher: 'A watcher had the seat last and never signed off: it is down, or cannot reach the store.',
    nobody: `Its mail waits. To wake it for mail: ringi watch ${room.name}/${agent} --agent <host>`,
  };
  throw new RingiError('no-answer', `Nobody answered for ${agent} within ${limit / 1000} s.`, {
    kind: 'timeout',
    hint: hints[listener],
    details: { listener },
  });
}
