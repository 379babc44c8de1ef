import assert from 'node:assert/strict';
import type { AcceptedSlot, Range, Replica } from '@ringi/core';
import { sha256 } from '../store/support.ts';

function slotOf(slot: number, bytes = Buffer.from(`entry ${slot}`)): AcceptedSlot {
  return { slot, hash: sha256(bytes), bytes, forged: slot % 2 === 1 };
}

/** Puts something in every part of a replica. */
export function furnish(replica: Replica): void {
  replica.addSlot(slotOf(0));
  replica.rows.put('key', 'row');
  replica.notes.put('key', 'note');
  replica.blobs.hold('digest', 'holder', Buffer.from('file'));
  replica.text.add(7, ['word']);
}

export const contentsOf = (replica: Replica): unknown[] => [
  replica.head()?.slot,
  replica.rows.get('key'),
  replica.notes.get('key'),
  replica.blobs.size('digest'),
  replica.text.find(['word'], 1)[0],
  replica.text.last(),
];

export const FURNISHED = [0, 'row', 'note', 4, 7, 7];
const EMPTY = [undefined, undefined, undefined, undefined, undefined, -1];
const KEYS = ['a', 'a.', 'a/', 'a/%', 'a/1', 'a/10', 'a/2', 'a/B', 'a/_', 'a/b', 'a/~', 'a0', 'b/1'];

function expectedKeys({ prefix, after, limit, reverse }: Range): string[] {
  const past = (key: string) => after === undefined || (reverse ? key < after : key > after);
  const keys = KEYS.filter((key) => key.startsWith(prefix) && past(key));
  return (reverse ? keys.reverse() : keys).slice(0, limit);
}

export const replicaChecks: Record<string, (replica: Replica) => void> = {
  'starts empty'(replica) {
    assert.deepEqual(contentsOf(replica), EMPTY);
    assert.deepEqual(replica.slots(0, 10), []);
  },

  'returns slots as they were added, however large'(replica) {
    const sizes = [0, 1, 3_000_000, 3_000_000, 5];
    const added = sizes.map((size, slot) => slotOf(slot, Buffer.alloc(size, slot)));
    replica.transaction(() => added.map((slot) => replica.addSlot(slot)));
    const found: AcceptedSlot[] = [];
    for (let page = replica.slots(0, 2); page.length > 0; page = replica.slots(found.length, 2)) {
      assert.ok(page.length <= 2);
      found.push(...page);
    }
    const digested = (slots: AcceptedSlot[]) => slots.map((slot) => ({ ...slot, bytes: sha256(slot.bytes) }));
    assert.deepEqual(digested(found), digested(added));
    assert.deepEqual(replica.head(), { slot: 4, hash: added[4]?.hash });
  },

  'keeps any JSON value, replaces it and deletes it'(replica) {
    for (const table of [replica.rows, replica.notes]) {
      for (const value of [0, false, null, '', '007', '\0\ud800🙂', 2 ** 53 - 1, 0.1, [], { a: [{ b: null }] }]) {
        replica.transaction(() => table.put('key', value));
        assert.deepEqual(table.get('key'), value);
      }
      replica.transaction(() => ['key', 'absent'].map((key) => table.delete(key)));
      assert.deepEqual(table.range({ prefix: '' }), []);
    }
  },

  'ranges by prefix, start, limit and direction, in byte order'(replica) {
    replica.transaction(() => KEYS.toReversed().map((key) => replica.rows.put(key, `value of ${key}`)));
    for (const prefix of ['', 'a', 'a/', 'a/1', 'a/%', 'a/_', 'c']) {
      for (const after of [undefined, '', 'a/0', 'a/11', 'z', ...KEYS]) {
        for (const rest of [{}, { limit: 0 }, { limit: 2 }, { reverse: true }, { reverse: true, limit: 2 }]) {
          const range = { prefix, after, ...rest };
          const expected = expectedKeys(range).map((key) => [key, `value of ${key}`]);
          assert.deepEqual({ range, found: replica.rows.range(range) }, { range, found: expected });
        }
      }
    }
  },

  'keeps an attachment for as long as anything holds it'(replica) {
    const { blobs } = replica;
    replica.transaction(() => {
      blobs.hold('digest', 'first', Buffer.from('file'));
      blobs.hold('digest', 'second');
      blobs.hold('digest', 'second');
      blobs.hold('empty', 'second', new Uint8Array());
      blobs.hold('absent', 'second');
      blobs.release('first');
    });
    assert.equal(Buffer.from(blobs.get('digest') ?? []).toString(), 'file');
    assert.deepEqual([blobs.size('empty'), blobs.get('empty')?.length, blobs.size('absent')], [0, 0, undefined]);
    replica.transaction(() => blobs.release('second'));
    assert.deepEqual([blobs.get('digest'), blobs.get('empty')], [undefined, undefined]);
  },

  'finds texts by the starts of words, newest first'(replica) {
    const texts = ['fix the parser', 'parse errors or not', 'ärger im café', 'snake case near 42', 'हिन्दी 稟議'];
    replica.transaction(() => texts.map((text, index) => replica.text.add((index + 1) * 2 ** 32, text.split(' '))));
    const queries = { pars: [2, 1], 'fix pars': [1], arser: [], 'or not': [2], ärg: [3], cafe: [], case: [4] };
    for (const [query, expected] of Object.entries({ ...queries, 'near 4': [4], हिन्दी: [5], 稟: [5] })) {
      const found = replica.text.find(query.split(' '), 10).map((position) => position / 2 ** 32);
      assert.deepEqual({ query, found }, { query, found: expected });
    }
    assert.deepEqual(replica.text.find(['pars'], 1), [2 * 2 ** 32]);
  },

  'undoes all of a failed transaction, and of those inside it'(replica) {
    const failing = (change: () => void) => () => {
      replica.transaction(change, { durable: true });
      throw new Error('failed');
    };
    assert.throws(() => replica.transaction(failing(() => furnish(replica))), /failed/);
    assert.deepEqual(contentsOf(replica), EMPTY);
    replica.transaction(() => furnish(replica), { durable: true });
    assert.throws(() => replica.transaction(failing(() => replica.clearRows())), /failed/);
    assert.deepEqual(
      replica.snapshot(() => contentsOf(replica)),
      FURNISHED,
    );
  },

  'clears rows and slots without touching notes and attachments'(replica) {
    replica.transaction(() => {
      furnish(replica);
      replica.clearRows();
    });
    assert.deepEqual(contentsOf(replica), [0, undefined, 'note', 4, undefined, -1]);
    replica.transaction(() => replica.clearSlots());
    assert.deepEqual(contentsOf(replica), [undefined, undefined, 'note', 4, undefined, -1]);
  },
};
