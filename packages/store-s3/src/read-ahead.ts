import { setMaxListeners } from 'node:events';
import type { ReadOptions } from '@ringi/core';

/** A catch-up starts at the reader's own head, so two slots at once settle "nothing new" in one round trip. */
const FIRST_WIDTH = 2;
const MAX_WIDTH = 32;
const GROWTH = 4;
const ROUND_BYTES = 16 * 1024 * 1024;

type FetchSlot = (slot: number, stop: AbortSignal) => Promise<Uint8Array | undefined>;

/** Fetches slots in ever wider rounds, each under way while the caller works on the one before. */
export async function* readAhead(
  fetchSlot: FetchSlot,
  from: number,
  { limit = Infinity, stop }: ReadOptions = {},
): AsyncIterable<Uint8Array[]> {
  if (stop?.aborted) return;
  const reading = new AbortController();
  setMaxListeners(MAX_WIDTH, reading.signal);
  const abort = () => reading.abort();
  stop?.addEventListener('abort', abort);

  let next = from;
  const startRound = (width: number) => {
    const length = Math.min(width, from + limit - next);
    // Waiting for the slots past a gap too keeps their connections open for the next poll.
    return Promise.allSettled(Array.from({ length }, () => fetchSlot(next++, reading.signal)));
  };

  try {
    for (let round = await startRound(FIRST_WIDTH); round.length > 0 && !stop?.aborted; ) {
      const batch: Uint8Array[] = [];
      for (const result of round) {
        if (result.status === 'rejected' || !result.value) break;
        batch.push(result.value);
      }
      const end = round[batch.length];
      const largest = Math.max(1, ...batch.map((bytes) => bytes.length));
      const ahead = end ? [] : startRound(Math.min(round.length * GROWTH, MAX_WIDTH, Math.ceil(ROUND_BYTES / largest)));
      if (batch.length > 0) yield batch;
      if (end?.status === 'rejected' && !stop?.aborted) throw end.reason;
      round = await ahead;
    }
  } finally {
    stop?.removeEventListener('abort', abort);
    abort();
  }
}
