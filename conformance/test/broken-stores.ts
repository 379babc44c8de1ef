import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate as tick } from 'node:timers/promises';
import { LIMITS, StoreError } from '@ringi/core';

/** A sound store over a shared Map, for the flaws below to spoil. */
export function soundStore(data) {
  return {
    async append(log, slot, entry) {
      for (const file of entry.attachments) {
        const chunks = [];
        for await (const chunk of file.open()) chunks.push(chunk);
        data.set(`${log}/${file.digest}`, chunks);
      }
      if (data.has(`${log}/${slot}`)) return 'taken';
      data.set(`${log}/${slot}`, Buffer.from(entry.bytes));
      return 'stored';
    },
    async *read(log, from, { limit = Infinity, stop } = {}) {
      for (let slot = from; slot < from + limit && data.has(`${log}/${slot}`) && !stop?.aborted; slot++) {
        yield [data.get(`${log}/${slot}`)];
      }
    },
    blob: async (log, _slot, digest) => data.get(`${log}/${digest}`),
    async erase(log) {
      for (const key of data.keys()) if (key.startsWith(`${log}/`)) data.delete(key);
    },
    async close() {},
  };
}

const mapRead = (sound, change) => ({
  async *read(...args) {
    for await (const [bytes] of sound.read(...args)) {
      const changed = change(bytes);
      if (!changed) return;
      yield [changed];
    }
  },
});

async function checkThenWrite(data, log, slot, entry) {
  if (data.has(`${log}/${slot}`)) return 'taken';
  await tick();
  data.set(`${log}/${slot}`, entry.bytes);
  return 'stored';
}

/** `[the flaw, the check that must catch it, the methods that it replaces]` */
export const flaws = [
  [
    'overwrites a taken slot',
    'never overwrites a taken slot',
    (_, data) => ({ append: async (log, slot, entry) => data.set(`${log}/${slot}`, entry.bytes) && 'stored' }),
  ],
  [
    'locks only within one handle',
    'has one winner among separate handles',
    (_, data) => {
      let queue = Promise.resolve();
      return {
        append(...args) {
          queue = queue.then(() => checkThenWrite(data, ...args));
          return queue;
        },
      };
    },
  ],
  [
    'reads one page of 1,000',
    'pages past 1,000 slots',
    (sound) => ({ read: (log, from, options) => sound.read(log, from, { limit: 1000, ...options }) }),
  ],
  [
    'sorts slots as text',
    'reads in slot order, from any slot, up to a limit',
    (_, data) => ({
      async *read(_log, from) {
        const keys = [...data.keys()].sort().slice(from);
        yield keys.map((key) => data.get(key));
      },
    }),
  ],
  [
    'takes an empty slot for a gap',
    'keeps any bytes exactly, and an empty slot is no gap',
    (sound) => mapRead(sound, (bytes) => bytes.length > 0 && bytes),
  ],
  [
    'keeps bytes as text',
    'keeps any bytes exactly, and an empty slot is no gap',
    (sound) => mapRead(sound, (bytes) => Buffer.from(String(bytes))),
  ],
  [
    'cuts an oversized slot down to a legal size',
    'keeps the largest entry whole, and an oversized slot oversized',
    (sound) => mapRead(sound, (bytes) => bytes.subarray(0, LIMITS.entryBytes)),
  ],
  [
    'answers from a cache',
    'shows an append at once to a handle that has read before',
    (_, data) => ({ read: soundStore(new Map(data)).read }),
  ],
  ['never writes through', 'keeps everything when closed and reopened', (_, data) => soundStore(new Map(data))],
  [
    'appends a resent entry again',
    'stores an entry once when it is resent after a lost acknowledgement',
    (sound, data) => ({ append: (log, _slot, entry) => sound.append(log, data.size, entry) }),
  ],
  [
    'calls a lost reply unreachable',
    'tells the truth about appends whose replies are lost',
    (sound) => ({
      async append(...args) {
        await sound.append(...args);
        throw new StoreError('unreachable', 'No reply.');
      },
    }),
  ],
  [
    'has no blob for an empty attachment',
    'keeps empty, binary and repeated attachments',
    (sound) => ({ blob: (...args) => sound.blob(...args).then((chunks) => (chunks?.length ? chunks : undefined)) }),
  ],
  [
    'keeps only the start of a large attachment',
    'keeps the largest attachment',
    (sound) => ({ blob: async (...args) => (await sound.blob(...args))?.slice(0, 100) }),
  ],
  [
    'writes the slot before its attachments',
    'leaves the slot free when an attachment cannot be read',
    (sound) => ({
      async append(log, slot, entry) {
        const outcome = await sound.append(log, slot, { ...entry, attachments: [] });
        await sound.append(log, slot, entry);
        return outcome;
      },
    }),
  ],
  [
    'erases by bare prefix',
    'erase removes one log with its attachments and signals',
    (_, data) => ({
      async erase(log) {
        for (const key of data.keys()) if (key.startsWith(log)) data.delete(key);
      },
    }),
  ],
];

/** Sound within one process, where nothing runs between its check and its write. Across processes it is not. */
export function openUnlockedFolder(folder) {
  mkdirSync(folder, { recursive: true });
  const path = (key) => join(folder, encodeURIComponent(key));
  return soundStore({
    has: (key) => existsSync(path(key)),
    get: (key) => readFileSync(path(key)),
    set(key, bytes) {
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 50);
      writeFileSync(path(key), bytes);
    },
  });
}
