import { LIMITS, type NewAttachment, type NewEntry, type Signal, type Store } from '@ringi/core';
import pMap from 'p-map';
import { S3Bucket } from './bucket.ts';
import type { S3StoreOptions } from './connection.ts';
import { readAhead } from './read-ahead.ts';

const PARALLEL = { concurrency: 16 };

const padded = (slot: number) => String(slot).padStart(12, '0');
const slotKey = (log: string, slot: number) => `${log}/slots/${padded(slot)}`;
const blobKey = (log: string, digest: string) => `${log}/blobs/${digest}`;
const signalKey = (log: string, { name, slot }: Signal) => `${log}/signals/${name}/${padded(slot)}`;
const SIGNAL_KEY = /^[^/]+\/signals\/(.+)\/(\d{12})$/;

/** Opens `s3://bucket/prefix`. It sends no request until it is used. */
export function s3Store(url: string, options: S3StoreOptions = {}): Store {
  const bucket = new S3Bucket(url, options);
  /** Attachments of an entry that lost its slot, by the log they went to: the next try need not send them again. */
  const uploaded = new WeakMap<NewAttachment, string>();

  async function upload(log: string, files: readonly NewAttachment[]): Promise<void> {
    const distinct = new Map(files.map((file) => [file.digest, file]));
    const needed = [...distinct.values()].filter((file) => uploaded.get(file) !== log);
    await pMap(needed, (file) => bucket.upload(blobKey(log, file.digest), file), PARALLEL);
    for (const file of needed) uploaded.set(file, log);
  }

  async function addSignals(log: string, signals: readonly Signal[]): Promise<void> {
    await pMap(signals, (signal) => bucket.mark(signalKey(log, signal)), PARALLEL);
  }

  async function append(log: string, slot: number, entry: NewEntry): Promise<'stored' | 'taken'> {
    await upload(log, entry.attachments);
    if ((await bucket.create(slotKey(log, slot), entry.bytes)) === 'taken') return 'taken';
    for (const file of entry.attachments) uploaded.delete(file);
    // The entry is stored whatever becomes of its markers. `ringi signals --repair` adds those that are missing.
    const signals = entry.signals.map((name) => ({ slot, name }));
    await addSignals(log, signals).catch(() => {});
    return 'stored';
  }

  async function listSignals(log: string): Promise<Signal[]> {
    const signals: Signal[] = [];
    for await (const key of bucket.list(`${log}/signals/`)) {
      const [, name, slot] = SIGNAL_KEY.exec(key) ?? [];
      if (name) signals.push({ slot: Number(slot), name });
    }
    return signals.sort((a, b) => a.slot - b.slot);
  }

  return {
    append,
    read: (log, from, readOptions) =>
      readAhead((slot, stop) => bucket.get(slotKey(log, slot), LIMITS.entryBytes + 1, stop), from, readOptions),
    blob: (log, _slot, digest) => bucket.stream(blobKey(log, digest)),
    async erase(log) {
      await pMap(bucket.list(`${log}/`), (key) => bucket.delete(key), PARALLEL);
    },
    signals: { list: listSignals, add: addSignals },
    close: async () => bucket.close(),
  };
}
