import { isRingiError, isStoreError, type RingiError, type Room } from '@ringi/core';

const RETRY_MS = 5000;

/** Like `room.follow`, but no trouble with the store ends it: expired credentials come back, as networks do. */
export async function* news(room: Room, stop: AbortSignal): AsyncIterable<{ trouble?: RingiError }> {
  while (!stop.aborted) {
    try {
      for await (const { unreachable } of room.follow(stop)) yield { trouble: unreachable };
    } catch (error) {
      if (!isStoreError(error)) throw error;
      yield { trouble: error };
      await room.log.clock.sleep(RETRY_MS, stop);
    }
  }
}

const QUIET_AFTER_MS = 60_000;
const QUIET_PAUSE_MS = 8000;

/** Like `news`, but asks less often once the room has gone quiet, where asking means a request or a git process. */
export async function* idleNews(room: Room, stop: AbortSignal): AsyncIterable<{ trouble?: RingiError }> {
  const { clock, store } = room.log;
  let last = { slot: room.head().slot, time: clock.now() };
  for await (const each of news(room, stop)) {
    yield each;
    const { slot } = room.head();
    if (slot !== last.slot) last = { slot, time: clock.now() };
    else if (!store.changed && clock.now() - last.time > QUIET_AFTER_MS) await clock.sleep(QUIET_PAUSE_MS, stop);
  }
}

/** Trouble with the store or the room's key, which a later try may not meet. */
export const isPassing = (error: unknown): error is RingiError =>
  isStoreError(error) ||
  (isRingiError(error) && (error.kind === 'unreachable' || ['busy', 'false-rotation'].includes(error.code)));
