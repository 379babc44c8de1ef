import assert from 'node:assert/strict';
import { LIMITS, type NewAttachment, type Store } from '@ringi/core';
import type { Checks } from '../place.ts';
import { attachment, digestOf, entry, LOG, numbered, persist, texts } from './support.ts';

async function assertHolds(store: Store, slot: number, files: readonly NewAttachment[]): Promise<void> {
  for (const { digest, size } of files) {
    assert.equal(
      await digestOf(await store.blob(LOG, slot, digest)),
      digest,
      `The attachment of ${size} bytes differs.`,
    );
  }
}

/** Every chunk differs, so a store that drops, repeats or reorders one changes the digest. */
function* chunks(size: number): Iterable<Uint8Array> {
  const chunkSize = 100_003;
  for (let at = 0; at < size; at += chunkSize) yield Buffer.alloc(Math.min(chunkSize, size - at), `${at},`);
}

export const attachmentChecks: Checks = {
  async 'keeps empty, binary and repeated attachments'({ open, close }) {
    const binary = attachment(Uint8Array.from({ length: 256 }, (_, byte) => byte));
    const nothing = { ...attachment(''), open: () => [] };
    const files = [nothing, binary, binary, ...numbered(20).map(attachment)];
    const store = await open();
    assert.equal(await store.append(LOG, 0, entry('many', { attachments: files })), 'stored');
    assert.equal(await store.append(LOG, 1, entry('again', { attachments: [binary] })), 'stored');
    assert.equal(await store.append(LOG, 2, entry('none')), 'stored');
    await close(store);
    const reader = await open();
    await assertHolds(reader, 0, files);
    await assertHolds(reader, 1, [binary]);
    assert.deepEqual(await texts(reader), ['many', 'again', 'none']);
  },

  async 'keeps the largest attachment'({ open }) {
    const size = LIMITS.blobBytes;
    const file = {
      digest: (await digestOf(chunks(size))) as string,
      size,
      async *open() {
        yield* chunks(size);
      },
    };
    assert.equal(await (await open()).append(LOG, 0, entry('large', { attachments: [file] })), 'stored');
    await assertHolds(await open(), 0, [file]);
  },

  async 'has no blob for an unknown digest, slot or log'({ open }) {
    const store = await open();
    const [kept, unknown] = [attachment('kept'), attachment('unknown')];
    await store.append(LOG, 0, entry('one', { attachments: [kept] }));
    assert.equal(await store.blob(LOG, 0, unknown.digest), undefined);
    assert.equal(await store.blob(LOG, 5, unknown.digest), undefined);
    assert.equal(await store.blob('other', 0, unknown.digest), undefined);
  },

  async "keeps the winner's attachments after a race"({ open }) {
    const shared = attachment('in every entry');
    const rivals = numbered(4, 'rival');
    await Promise.all(
      rivals.map(async (text) => {
        const store = await open();
        await persist(() => store.append(LOG, 0, entry(text, { attachments: [shared, attachment(text)] })));
      }),
    );
    const reader = await open();
    const [winner = ''] = await texts(reader);
    await assertHolds(reader, 0, [shared, attachment(winner)]);
  },

  async 'leaves the slot free when an attachment cannot be read'({ open }) {
    const whole = attachment('first half, second half');
    const broken = {
      ...whole,
      async *open() {
        yield Buffer.from('first half');
        throw new Error('The file went away.');
      },
    };
    const store = await open();
    await assert.rejects(store.append(LOG, 0, entry('broken', { attachments: [broken] })));
    assert.deepEqual(await texts(await open()), []);
    assert.equal(await store.append(LOG, 0, entry('whole', { attachments: [whole] })), 'stored');
    await assertHolds(await open(), 0, [whole]);
  },
};
