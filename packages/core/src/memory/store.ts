import { EventEmitter, once } from 'node:events';
import type { NewEntry, ReadOptions, Signal, Store } from '../store.ts';

interface Slot {
  bytes: Uint8Array;
  blobs: Map<string, Uint8Array[]>;
  signals: Set<string>;
}

const BATCH = 500;

/** A store that lasts as long as the process. Share the one object between hubs that stand for different machines. */
export function memoryStore(): Store {
  const logs = new Map<string, Slot[]>();
  const appends = new EventEmitter().setMaxListeners(0);
  const slotsOf = (log: string): Slot[] => logs.get(log) ?? [];

  return {
    async append(log: string, slot: number, entry: NewEntry): Promise<'stored' | 'taken'> {
      const blobs: Slot['blobs'] = new Map();
      for (const attachment of entry.attachments) {
        const chunks: Uint8Array[] = [];
        for await (const chunk of attachment.open()) chunks.push(Buffer.from(chunk));
        blobs.set(attachment.digest, chunks);
      }
      const slots = slotsOf(log);
      if (slots.length !== slot) return 'taken';
      slots.push({ bytes: Buffer.from(entry.bytes), blobs, signals: new Set(entry.signals) });
      logs.set(log, slots);
      appends.emit(`log ${log}`);
      return 'stored';
    },

    async *read(
      log: string,
      from: number,
      { limit = Number.POSITIVE_INFINITY, stop }: ReadOptions = {},
    ): AsyncIterable<Uint8Array[]> {
      for (let next = from; next < Math.min(from + limit, slotsOf(log).length) && !stop?.aborted; ) {
        const batch = slotsOf(log).slice(next, Math.min(next + BATCH, from + limit));
        next += batch.length;
        yield batch.map(({ bytes }) => Buffer.from(bytes));
      }
    },

    async blob(log: string, slot: number, digest: string): Promise<AsyncIterable<Uint8Array> | undefined> {
      const chunks = slotsOf(log)[slot]?.blobs.get(digest);
      return chunks && copiesOf(chunks);
    },

    async changed(log: string, after: number, stop: AbortSignal): Promise<void> {
      if (slotsOf(log).length <= after + 1) await once(appends, `log ${log}`, { signal: stop }).catch(() => {});
    },

    async erase(log: string): Promise<void> {
      logs.delete(log);
    },

    signals: {
      list: async (log: string): Promise<Signal[]> =>
        slotsOf(log).flatMap(({ signals }, slot) => [...signals].map((name) => ({ slot, name }))),
      async add(log: string, signals: readonly Signal[]): Promise<void> {
        for (const { slot, name } of signals) slotsOf(log)[slot]?.signals.add(name);
      },
    },

    async close(): Promise<void> {},
  };
}

async function* copiesOf(chunks: readonly Uint8Array[]): AsyncIterable<Uint8Array> {
  for (const chunk of chunks) yield Buffer.from(chunk);
}
