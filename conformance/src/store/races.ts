import assert from 'node:assert/strict';
import { isStoreError, type Store } from '@ringi/core';
import type { Checks } from '../place.ts';
import { type Racer, startRacer } from './processes.ts';
import { type Attempt, attempt, entry, fill, LOG, numbered, persist, texts } from './support.ts';

function assertOneWinner(attempts: readonly Attempt[], held: string | undefined): void {
  const winner = attempts.find(({ text }) => text === held);
  assert.ok(winner, `The slot holds ${JSON.stringify(held)}, which no writer sent.`);
  assert.ok(winner.outcome === 'stored' || winner.resent, 'The writer that won was told "taken".');
  const deceived = attempts.filter((each) => each !== winner && each.outcome === 'stored');
  assert.deepEqual(deceived, [], 'Writers that lost were told "stored".');
}

async function race(writers: readonly Pick<Racer, 'attempt'>[], rounds: number, reader: Store): Promise<void> {
  const winners: string[] = [];
  for (let slot = 0; slot < rounds; slot++) {
    const attempts = await Promise.all(writers.map((writer, id) => writer.attempt(slot, `slot ${slot} by ${id}`)));
    const held = await persist(() => texts(reader, slot));
    assertOneWinner(attempts, held[0]);
    winners.push(...held);
  }
  assert.deepEqual(await persist(() => texts(reader)), winners);
}

const writerOn = (store: Store) => ({ attempt: (slot: number, text: string) => attempt(store, slot, text) });

export const raceChecks: Checks = {
  async 'has one winner among appends on one handle'({ open }) {
    await race(Array(4).fill(writerOn(await open())), 4, await open());
  },

  async 'has one winner among separate handles'({ open }) {
    const handles = await Promise.all(Array.from({ length: 6 }, () => open()));
    await race(handles.map(writerOn), 8, await open());
  },

  async 'has one winner among separate processes'({ place: { elsewhere }, open, skip }) {
    if (elsewhere === 'single-process') return skip('no other process can reach this store');
    const racers = Array.from({ length: 3 }, () => startRacer(elsewhere));
    try {
      await race(racers, 20, await open());
    } finally {
      await Promise.all(racers.map((racer) => racer.kill()));
    }
  },

  async 'keeps what a process stored just before it was killed'({ place: { elsewhere }, open, skip }) {
    if (elsewhere === 'single-process') return skip('no other process can reach this store');
    const racer = startRacer(elsewhere);
    try {
      for (const [slot, text] of numbered(3).entries()) await racer.attempt(slot, text);
    } finally {
      await racer.kill();
    }
    const store = await open();
    assert.deepEqual(await texts(store), numbered(3));
    assert.equal(await store.append(LOG, 3, entry('entry 3')), 'stored');
  },

  async 'stores an entry once when it is resent after a lost acknowledgement'({ open }) {
    const store = await open();
    await fill(store, numbered(2));
    // Either answer is true of identical bytes.
    for (const writer of [store, await open()]) {
      assert.match(await writer.append(LOG, 1, entry('entry 1')), /^(stored|taken)$/);
    }
    assert.equal(await store.append(LOG, 2, entry('entry 2')), 'stored');
    await store.append(LOG, 1, entry('entry 1'));
    assert.deepEqual(await texts(await open()), numbered(3));
  },

  async 'tells the truth about appends whose replies are lost'({ place, open, skip }) {
    if (!place.openLossy) return skip('the factory has no openLossy');
    const [lossy, reader] = [await open(place.openLossy.bind(place)), await open()];
    const all = numbered(20);
    for (const [slot, text] of all.entries()) {
      const outcome = await lossy.append(LOG, slot, entry(text)).catch((error: unknown) => {
        assert.ok(isStoreError(error), `A lost reply must be a StoreError, not: ${error}`);
        return error.fault;
      });
      const held = await texts(reader, slot);
      if (outcome === 'unreachable') assert.deepEqual(held, [], '"unreachable" promises that nothing was written.');
      else if (outcome !== 'unknown') assert.deepEqual(held, [text], `The append was reported as ${outcome}.`);
      if (held.length === 0) await attempt(lossy, slot, text);
    }
    for (const slot of all.keys()) {
      const found = await persist(() => texts(lossy, slot, { limit: 2 }));
      assert.deepEqual(found, all.slice(slot, slot + 2), 'A lost reply must not look like the end of the log.');
    }
  },
};
