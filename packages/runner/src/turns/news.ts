import { isRingiError, type RingiError, type Room } from '@ringi/core';

const RETRY_MS = 5000;

/** Like `room.follow`, but no trouble with the store ends it: expired credentials come back, as networks do. */
export async function* news(room: Room, stop: AbortSignal): AsyncIterable<{ trouble?: RingiError }> {
  while (!stop.aborted) {
    try {
      for await (const { unreachable } of room.follow(stop)) yield { trouble: unreachable };
    } catch (error) {
      if (!isRingiError(error) || !('fault' in error)) throw error;
      yield { trouble: error };
      await room.log.clock.sleep(RETRY_MS, stop);
    }
  }
}

/** A controller that also aborts with `parent`. Abort it when done, which detaches it. */
export function childController(parent: AbortSignal | undefined): AbortController {
  const child = new AbortController();
  if (parent?.aborted) child.abort();
  parent?.addEventListener('abort', () => child.abort(), { signal: child.signal });
  return child;
}
