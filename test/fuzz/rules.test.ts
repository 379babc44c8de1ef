// A rule that throws would stop every reader at that slot for good, so members get to sign anything here.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { keyOf } from '../../conformance/test/vectors-source/crypto.ts';
import { frameMessages, Identity, memoryReplica, memoryStore, Room } from '../../packages/core/src/index.ts';
import { decodeEntry, encodeEntry, exclusions, Log, NO_HASH, nextChain } from '../../packages/core/src/internals.ts';
import { sqliteReplica } from '../../packages/store-sqlite/src/replica.ts';
import { oddValue, runs, vector, withMember } from './support.ts';

const signers = ['operator', 'ana', 'ben', 'cal', 'new', 'first', 'second', 'third', 'fourth', 'sixth', 'seventh'].map(
  (name) => Identity.fromSecret(keyOf(name).secret),
);
const ENDS_OF_TIME = [Date.parse('0000-01-01T00:00:00Z'), Date.parse('9999-12-31T23:59:59.999Z')];

/** Edits that use what the log holds elsewhere, so that many of them get past a record's shape to its rule. */
function editsOf(entries, ids) {
  const members = entries.flatMap(({ content }) => content.flatMap(Object.entries));
  const value = fc.oneof(oddValue, fc.constantFrom(...ids), fc.constantFrom(...members.map(([, each]) => each)));
  const change = fc.oneof(
    { weight: 4, arbitrary: fc.record({ place: fc.noBias(fc.nat()), value }) },
    fc.record({ extra: fc.constantFrom(...members) }),
    fc.record({ time: fc.constantFrom(...ENDS_OF_TIME) }),
    fc.record({ signer: fc.nat(2) }),
  );
  return fc.array(fc.tuple(fc.integer({ min: 1, max: entries.length - 1 }), change), { minLength: 3, maxLength: 8 });
}

async function storeWith(entries, edits) {
  const store = memoryStore();
  let chain = NO_HASH;
  for (const entry of entries) {
    const mine = edits.filter(([slot]) => slot === entry.slot).map(([, change]) => change);
    const { place, value, extra, time = entry.time, signer } = Object.assign({}, ...mine);
    let records = extra ? entry.content.map((record) => ({ ...record, [extra[0]]: extra[1] })) : entry.content;
    if (place !== undefined) records = withMember(records, place, value);
    const identity = signers[signer] ?? signers.find(({ publicKey }) => publicKey === entry.signature.publicKey);
    const author = ['operator', 'ana', 'ben'][signer] ?? entry.author;
    const body = records.map((record) => JSON.stringify(record)).join('\n');
    const bytes = encodeEntry({ ...entry, chain, time, author }, body, identity);
    await store.append('log', entry.slot, { bytes, label: '', signals: [], attachments: [] });
    chain = nextChain(chain, bytes);
  }
  return store;
}

function everyView(room) {
  const messages = room.messages.list({ limit: 0 });
  const threads = messages.map(({ id }) => [room.messages.thread(id), room.messages.readBy(id)]);
  const lists = [room.members, room.board, room.reservations, room.runs].map((part) => part.list());
  const work = [room.tasks.list({ all: true }), room.tasks.list({ ready: true }), room.tasks.ended()];
  const decisions = [room.decisions.proposals({ all: true }), room.decisions.grants(), room.runs.halted()];
  return [
    frameMessages(messages),
    room.messages.events({ limit: 0 }),
    room.inbox.read(),
    threads,
    lists,
    work,
    decisions,
  ];
}

test.each(['records', 'membership', 'work', 'decisions', 'board'])(
  'the %s vectors, altered and signed again, fold alike on both replicas and break no view',
  async (name) => {
    const { slots, ...anchor } = vector(name);
    const entries = slots.map(({ text }) => decodeEntry(Buffer.from(text)));
    // Records take the place of the one sealed body.
    for (const entry of entries) if (typeof entry.content === 'string') entry.content = entries[2].content;
    const ids = slots.flatMap(({ ids = [] }) => ids);
    const verdicts = new Set();
    const property = fc.asyncProperty(editsOf(entries, ids), async (edits) => {
      const store = await storeWith(entries, edits);
      const folds = [];
      for (const replica of [memoryReplica(), sqliteReplica(':memory:')]) {
        const log = new Log({ name: 'log', anchor, store, replica });
        const room = new Room({ name: 'log', id: anchor.id }, log, { agent: 'ana', identity: signers[1] }, false);
        await room.sync();
        expect(room.head().slot).toBe(entries.length - 1);
        everyView(room);
        const excluded = room.view(exclusions);
        for (const [slot] of edits) verdicts.add(excluded.find((each) => each.slot === slot)?.verdict ?? 'counted');
        folds.push(JSON.stringify(replica.rows.range({ prefix: '' })));
        replica.close();
      }
      expect(folds[0]).toBe(folds[1]);
    });
    await fc.assert(property, runs(100));
    // Edits that never got as far as a rule would prove nothing.
    expect([...verdicts]).toEqual(expect.arrayContaining(['counted', 'refused']));
  },
  1_800_000,
);
