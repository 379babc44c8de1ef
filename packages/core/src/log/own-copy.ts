import type { AcceptedSlot, Replica } from '../replica.ts';
import { acceptedBatches } from './accept.ts';
import { type BlobRef, decodeEntry, findForged, splitSignature } from './entry.ts';
import { NO_HASH, nextChain } from './hash.ts';

const BLOB_LINE = Buffer.from('\nblob ');

/** Checks a replica's slots against their hashes and signatures, in order, as they are read. */
export class OwnCopyCheck {
  readonly damaged: number[] = [];
  readonly attached: Map<number, readonly BlobRef[]> = new Map();
  /** Whether a chain hash that starts with the wanted one has come by. */
  headSeen = false;
  readonly #head: string;
  #next = 0;
  #chain = NO_HASH;
  #signatures: Promise<void> = Promise.resolve();

  constructor(head = '') {
    this.#head = head;
  }

  /** Skips slots that it has seen, so a read may start again. */
  async add(slots: readonly AcceptedSlot[]): Promise<void> {
    const batch = slots.filter(({ slot }) => slot >= this.#next);
    // One batch's signatures are checked on other threads while this one reads the next.
    const previous = this.#signatures;
    this.#signatures = this.#checkSignatures(batch);
    for (const { slot, bytes, hash } of batch) {
      if (nextChain(this.#chain, bytes) !== hash) this.damaged.push(slot);
      this.headSeen ||= hash.startsWith(this.#head);
      this.#chain = hash;
      this.#next = slot + 1;
    }
    await previous;
  }

  /** Checks the slots that it has not been given. */
  async finish(replica: Replica): Promise<void> {
    for (const batch of acceptedBatches(replica, this.#next)) await this.add(batch);
    await this.#signatures;
    this.damaged.sort((a, b) => a - b);
  }

  /** Records are parsed only where it matters: a slot that cannot be decoded is void, and never noted as forged. */
  async #checkSignatures(batch: readonly AcceptedSlot[]): Promise<void> {
    const signed = batch.map(({ bytes }) => splitSignature(bytes));
    const failed = await findForged(signed);
    for (const [index, { slot, bytes, forged }] of batch.entries()) {
      if (!forged && !failed[index] && !signed[index]?.payload.includes(BLOB_LINE)) continue;
      const entry = decodeEntry(bytes);
      if (forged !== (!!entry && failed[index])) this.damaged.push(slot);
      if (entry?.blobs.length) this.attached.set(slot, entry.blobs);
    }
  }
}
