import assert from 'node:assert/strict';
import { randomBytes } from 'node:crypto';
import { LIMITS } from '@ringi/core';
import type { Checks } from '../place.ts';
import { entry, fill, LOG, numbered, sha256, slots, texts } from './support.ts';

export const orderChecks: Checks = {
  async 'reads a log that was never written as empty'({ open }) {
    const store = await open();
    assert.deepEqual(await texts(store), []);
    assert.deepEqual(await texts(store, 7), []);
  },

  async 'reads in slot order, from any slot, up to a limit'({ open }) {
    const store = await open();
    const all = numbered(12);
    await fill(store, all);
    assert.deepEqual(await texts(store), all);
    assert.deepEqual(await texts(store, 9), all.slice(9));
    assert.deepEqual(await texts(store, 12), []);
    assert.deepEqual(await texts(store, 40), []);
    assert.deepEqual(await texts(store, 2, { limit: 1 }), all.slice(2, 3));
    assert.deepEqual(await texts(store, 2, { limit: 9 }), all.slice(2, 11));
    assert.deepEqual(await texts(store, 10, { limit: 9 }), all.slice(10));
  },

  async 'pages past 1,000 slots'({ open }) {
    const store = await open();
    const all = numbered(1100);
    const entries = all.map((text) => entry(text));
    if (store.appendMany) assert.equal(await store.appendMany(LOG, 0, entries), all.length);
    else await fill(store, all);
    const reader = await open();
    assert.deepEqual(await texts(reader), all);
    assert.deepEqual(await texts(reader, 30, { limit: 1030 }), all.slice(30, 1060));
  },

  async 'never overwrites a taken slot'({ open }) {
    const store = await open();
    await fill(store, ['first', 'second']);
    for (const writer of [store, await open()]) {
      assert.equal(await writer.append(LOG, 0, entry('late')), 'taken');
      assert.equal(await writer.append(LOG, 1, entry('late')), 'taken');
    }
    assert.deepEqual(await texts(await open()), ['first', 'second']);
  },

  async 'keeps logs apart, also when one name starts another'({ open }) {
    const store = await open();
    const logs = ['a', 'a.b', 'a-b', 'a_b', 'a0', 'a.lock', `${'x'.repeat(LIMITS.idLength)}.0123456789abcdef`];
    for (const log of logs) await fill(store, [log], log);
    for (const log of logs) assert.deepEqual(await texts(store, 0, {}, log), [log]);
  },

  async 'keeps any bytes exactly, and an empty slot is no gap'({ open }) {
    const everyByte = Uint8Array.from({ length: 256 }, (_, byte) => byte);
    const contents = ['', everyByte, '\ufeffa\r\nb\n\n', ' ', 'same', 'same', '', 'last'];
    await fill(await open(), contents);
    assert.deepEqual(
      await slots(await open()),
      contents.map((content) => Buffer.from(content)),
    );
  },

  async 'stores only the viewed part of a larger buffer'({ open }) {
    const bytes = new TextEncoder().encode('before|inside|after').subarray(7, 13);
    await (await open()).append(LOG, 0, entry('', { bytes }));
    assert.deepEqual(await texts(await open()), ['inside']);
  },

  async 'keeps the largest entry whole, and an oversized slot oversized'({ open }) {
    const largest = Buffer.alloc(LIMITS.entryBytes, randomBytes(1021));
    await fill(await open(), [largest, Buffer.alloc(LIMITS.entryBytes + 1, 'x'), 'after']);
    const found = await slots(await open());
    assert.deepEqual(
      found.map((bytes) => bytes.length),
      [LIMITS.entryBytes, LIMITS.entryBytes + 1, 5],
    );
    assert.equal(found.map(sha256)[0], sha256(largest));
  },

  async 'takes any label as plain text'({ open }) {
    const store = await open();
    const labels = ['--force', `$(exit 1) \`x\` "a" 'b'; %s \\`, '稟議 🙂', 'x'.repeat(500)];
    for (const [slot, label] of labels.entries()) {
      assert.equal(await store.append(LOG, slot, entry(`entry ${slot}`, { label })), 'stored');
    }
    assert.deepEqual(await texts(await open()), numbered(labels.length));
  },

  async 'survives a read that is stopped or abandoned'({ open }) {
    const store = await open();
    const all = numbered(3);
    await fill(store, all);
    assert.deepEqual(await texts(store, 0, { stop: AbortSignal.abort() }), []);
    for await (const _ of store.read(LOG, 0)) break;
    assert.equal(await store.append(LOG, 3, entry('entry 3')), 'stored');
    assert.deepEqual(await texts(store), numbered(4));
  },

  async 'takes an append in the middle of a read'({ open }) {
    const store = await open();
    await fill(store, numbered(3));
    for await (const _ of store.read(LOG, 0)) {
      assert.equal(await store.append(LOG, 3, entry('entry 3')), 'stored');
      break;
    }
    assert.deepEqual(await texts(store), numbered(4));
  },

  async 'shows an append at once to a handle that has read before'({ open }) {
    const handles = [await open(), await open()] as const;
    for (const [slot, text] of numbered(4).entries()) {
      const [writer, reader] = slot % 2 ? handles : [handles[1], handles[0]];
      assert.deepEqual(await texts(reader, slot), []);
      assert.equal(await writer.append(LOG, slot, entry(text)), 'stored');
      assert.deepEqual(await texts(reader, slot), [text]);
    }
  },

  async 'keeps everything when closed and reopened'({ open, close }) {
    const first = await open();
    await fill(first, numbered(3));
    await close(first);
    const second = await open();
    assert.equal(await second.append(LOG, 2, entry('late')), 'taken');
    assert.equal(await second.append(LOG, 3, entry('entry 3')), 'stored');
    assert.deepEqual(await texts(second), numbered(4));
  },
};
