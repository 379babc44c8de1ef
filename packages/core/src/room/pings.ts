import { toId } from '../ids.ts';
import type { ReadRows } from '../replica.ts';
import { type PingRow, type PongRow, pingOf, pongOf } from '../rules/pings.ts';
import { positionOfId } from '../rules/records.ts';
import type { Room } from './room.ts';

export interface Pong {
  listener: PongRow['listener'];
  /** It is in the middle of a run. */
  busy: boolean;
}

/** Asks whether anyone listens at a seat. Resolves with the answer, or with nothing on `stop`. */
export async function ping(
  room: Room,
  name: string,
  { note, stop }: { note?: string; stop: AbortSignal },
): Promise<Pong | undefined> {
  const agent = toId(name, 'agent name');
  const { id = '' } = await room.write({ compose: () => [{ type: 'ping', agent, note }] });
  const asked = room.view((rows) => positionOfId(rows, id)) ?? 0;
  for await (const _ of room.follow(stop)) {
    const pong = room.view((rows) => pongOf(rows, agent));
    if (pong && pong.position > asked) return { listener: pong.listener, busy: pong.busy ?? false };
  }
  return undefined;
}

function unanswered(rows: ReadRows, agent: string): PingRow | undefined {
  const latest = pingOf(rows, agent);
  return latest && latest.position > (pongOf(rows, agent)?.position ?? -1) ? latest : undefined;
}

/** For a listener to call after each catch-up. Returns the ping that it answered, if there was one. */
export async function answerPings(room: Room, { listener, busy }: Pong): Promise<PingRow | undefined> {
  const waiting = room.view((rows) => unanswered(rows, room.me));
  if (!waiting) return undefined;
  await room.write({
    compose: ({ rows }) => (unanswered(rows, room.me) ? [{ type: 'pong', listener, busy: busy || undefined }] : []),
  });
  return waiting;
}
