import assert from 'node:assert/strict';
import type { Store } from '@ringi/core';
import type { Checks } from '../place.ts';
import { attachment, digestOf, entry, fill, LOG, numbered, texts } from './support.ts';

async function signalsOf(store: Store, log = LOG): Promise<string[]> {
  const signals = (await store.signals?.list(log)) ?? [];
  return signals.map(({ slot, name }) => `${slot} ${name}`).sort();
}

export const capabilityChecks: Checks = {
  async 'appendMany stores consecutive slots and stops at a taken one'({ open, skip }) {
    const store = await open();
    if (!store.appendMany) return skip('the store has no appendMany');
    const file = attachment('file');
    const entries = [entry('entry 0'), entry('entry 1', { attachments: [file], signals: ['opened/a1'] })];
    assert.equal(await store.appendMany(LOG, 0, []), 0);
    assert.equal(await store.appendMany(LOG, 0, entries), 2);
    assert.equal(await store.appendMany(LOG, 1, [entry('late'), entry('stray')]), 0);
    const reader = await open();
    assert.deepEqual(await texts(reader), numbered(2));
    assert.equal(await digestOf(await reader.blob(LOG, 1, file.digest)), file.digest);
    if (reader.signals) assert.deepEqual(await signalsOf(reader), ['1 opened/a1']);
  },

  async 'changed resolves on an append, before or after the call, and on stop'({ open, skip }) {
    const [waiter, writer] = [await open(), await open()];
    if (!waiter.changed) return skip('the store has no changed');
    await fill(writer, ['entry 0']);
    const patience = AbortSignal.timeout(30_000);
    await Promise.all([waiter.changed(LOG, 0, patience), writer.append(LOG, 1, entry('entry 1'))]);
    await waiter.changed(LOG, 0, patience);
    assert.ok(!patience.aborted, 'changed missed an append.');
    await waiter.changed(LOG, 1, AbortSignal.timeout(20));
    await waiter.changed(LOG, 1, AbortSignal.abort());
  },

  async 'erase removes one log with its attachments and signals'({ open, skip }) {
    const [store, other] = [await open(), await open()];
    if (!store.erase) return skip('the store has no erase');
    const file = attachment('file');
    const neighbour = `${LOG}0`;
    for (const log of [LOG, neighbour]) {
      await store.append(log, 0, entry('old', { attachments: [file], signals: ['opened/a1'] }));
    }
    assert.deepEqual(await texts(other), ['old']);
    await store.erase(LOG);
    await store.erase('never-written');
    for (const reader of [store, other]) {
      assert.deepEqual(await texts(reader), []);
      assert.equal(await reader.blob(LOG, 0, file.digest), undefined);
      assert.deepEqual(await signalsOf(reader), []);
    }
    assert.deepEqual(await texts(other, 0, {}, neighbour), ['old']);
    assert.equal(await digestOf(await other.blob(neighbour, 0, file.digest)), file.digest);
    if (other.signals) assert.deepEqual(await signalsOf(other, neighbour), ['0 opened/a1']);
    await fill(other, ['new']);
    assert.deepEqual(await texts(store), ['new']);
  },

  async 'signals lists the markers of stored entries, and never those of a lost race'({ open, skip }) {
    const store = await open();
    if (!store.signals) return skip('the store has no signals');
    assert.deepEqual(await signalsOf(store), []);
    await store.append(LOG, 0, entry('a', { signals: ['opened/a1', 'state.in-review/a1'] }));
    await store.append(LOG, 1, entry('b', { signals: ['state.in-review/a1'] }));
    assert.equal(await (await open()).append(LOG, 1, entry('late', { signals: ['assigned/a1'] })), 'taken');
    assert.deepEqual(await signalsOf(await open()), ['0 opened/a1', '0 state.in-review/a1', '1 state.in-review/a1']);
    assert.deepEqual(await signalsOf(store, 'other'), []);
  },

  async 'signals can be added later, and twice'({ open, skip }) {
    const store = await open();
    if (!store.signals) return skip('the store has no signals');
    await fill(store, numbered(2));
    const first = { slot: 0, name: 'opened/a1' };
    await store.signals.add(LOG, []);
    await store.signals.add(LOG, [first]);
    await store.signals.add(LOG, [first, { slot: 1, name: 'state.lock/a1' }]);
    assert.deepEqual(await signalsOf(await open()), ['0 opened/a1', '1 state.lock/a1']);
    assert.deepEqual(await texts(store), numbered(2));
  },
};
