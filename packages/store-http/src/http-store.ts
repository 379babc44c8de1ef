import { Identity, LIMITS, type NewEntry, type ReadOptions, type Signal, type Store } from '@ringi/core';
import { sha256 } from '@ringi/core/internals';
import { decodeSlots, isCount, list, type Manifest, object, RELAY, text } from '@ringi/core/relay';
import { Connection } from './connection.ts';
import { LongPolls } from './long-poll.ts';

export interface HttpStoreOptions {
  /** A private key to sign every request with. Without it, the `Hub` that is given this store supplies its keys. */
  secret?: string;
}

const SIGNALS_A_CALL = 5000;
const isAppended = object({ stored: isCount });
const isSignalList = object({ signals: list(object({ slot: isCount, name: text(300) }), Number.MAX_SAFE_INTEGER) });

/** As many entries as one request takes, and at least one. */
function nextBatch(entries: readonly NewEntry[], start: number): NewEntry[] {
  const batch: NewEntry[] = [];
  let [bytes, parts] = [0, 0];
  for (const entry of entries.slice(start, start + RELAY.batchSlots)) {
    batch.push(entry);
    bytes += entry.bytes.length;
    parts += entry.attachments.length + entry.signals.length;
    if (bytes > RELAY.batchBytes || parts > LIMITS.attachments) break;
  }
  return batch;
}

/** Opens a hub of a relay, `ringi+https://<host>/<hub>`. It sends no request until it is used. */
export function httpStore(url: string, { secret }: HttpStoreOptions = {}): Store {
  const fixed = secret === undefined ? [] : [{ identity: Identity.fromSecret(secret) }];
  const connection = new Connection(url, () => fixed);
  const polls = new LongPolls(connection);

  async function appendBatch(log: string, from: number, entries: readonly NewEntry[]): Promise<number> {
    const manifest: Manifest = entries.map(({ bytes, label, signals, attachments }) => ({
      digest: sha256(bytes),
      size: bytes.length,
      label,
      signals,
      attachments: attachments.map(({ digest, size }) => ({ digest, size })),
    }));
    const files = entries.flatMap((entry) => entry.attachments);
    async function* contents(): AsyncIterable<Uint8Array> {
      for (const file of files) yield* file.open();
    }
    const payload = {
      size: [...manifest, ...files].reduce((sum, part) => sum + part.size, 0),
      held: entries.map((entry) => entry.bytes),
      rest: files.length > 0 ? contents : undefined,
    };
    const call = { method: 'POST', log, path: `/slots?from=${from}`, json: manifest, payload, appends: true };
    return (await connection.json(call, isAppended)).stored;
  }

  return {
    append: async (log, slot, entry): Promise<'stored' | 'taken'> =>
      (await appendBatch(log, slot, [entry])) === 1 ? 'stored' : 'taken',

    async appendMany(log, from, entries): Promise<number> {
      for (let done = 0; done < entries.length; ) {
        const batch = nextBatch(entries, done);
        const stored = await appendBatch(log, from + done, batch);
        if (stored < batch.length) return done + stored;
        done += batch.length;
      }
      return entries.length;
    },

    async *read(log, from, { limit = Number.POSITIVE_INFINITY, stop }: ReadOptions = {}): AsyncIterable<Uint8Array[]> {
      for (let next = from, more = true; more && next < from + limit && !stop?.aborted; ) {
        const wanted = Math.min(from + limit - next, RELAY.batchSlots);
        let slots: Uint8Array[] | undefined;
        try {
          const reply = await connection.call({
            method: 'GET',
            log,
            path: `/slots?from=${next}&limit=${wanted}`,
            stop,
          });
          const hasMore = reply.headers[RELAY.moreHeader];
          slots = decodeSlots(await connection.bytes(reply));
          if (!slots || slots.length > wanted || !hasMore) throw connection.notARelay('its answer cannot be read');
          more = hasMore === '1' && slots.length > 0;
        } catch (error) {
          if (stop?.aborted) return;
          throw error;
        }
        if (slots.length > 0) yield slots;
        next += slots.length;
      }
    },

    async blob(log, slot, digest): Promise<AsyncIterable<Uint8Array> | undefined> {
      const reply = await connection.call({ method: 'GET', log, path: `/blobs/${digest}?slot=${slot}` });
      if (reply.statusCode === 200) return connection.chunks(reply);
      reply.resume();
      return undefined;
    },

    changed: (log, after, stop): Promise<void> => polls.changed(log, after, stop),

    async erase(log): Promise<void> {
      (await connection.call({ method: 'DELETE', log, path: '' })).resume();
    },

    signals: {
      list: async (log): Promise<Signal[]> =>
        (await connection.json({ method: 'GET', log, path: '/signals' }, isSignalList)).signals,
      async add(log, signals): Promise<void> {
        for (let done = 0; done < signals.length; done += SIGNALS_A_CALL) {
          const json = { signals: signals.slice(done, done + SIGNALS_A_CALL) };
          (await connection.call({ method: 'POST', log, path: '/signals', json })).resume();
        }
      },
    },

    signWith(signers): void {
      if (fixed.length === 0) connection.signers = signers;
    },

    close: (): Promise<void> => connection.close(),
  };
}
