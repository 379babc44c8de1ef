import type { Replica } from '../replica.ts';
import { at, ordinalOf } from '../rules/state.ts';
import type { NewAttachment, Store } from '../store.ts';
import type { BlobRef } from './entry.ts';
import { sha256 } from './hash.ts';

/** Holds the attachments of accepted slots, for good. */
export const LOG_HOLDER = 'log';
export const WANTED = 'wanted/';

interface Place {
  name: string;
  store: Store;
  replica: Replica;
}

/** The store's copy, if it has one with the right digest. */
export async function download(
  { name, store }: Pick<Place, 'name' | 'store'>,
  slot: number,
  blob: BlobRef,
): Promise<Uint8Array | undefined> {
  const stream = await store.blob(name, slot, blob.digest);
  if (!stream) return undefined;
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of stream) {
    size += chunk.length;
    if (size > blob.size) return undefined;
    chunks.push(chunk);
  }
  const bytes = Buffer.concat(chunks);
  return sha256(bytes) === blob.digest ? bytes : undefined;
}

export async function fetchBlob(place: Place, slot: number, blob: BlobRef): Promise<Uint8Array | undefined> {
  const bytes = await download(place, slot, blob);
  if (bytes) place.replica.transaction(() => place.replica.blobs.hold(blob.digest, LOG_HOLDER, bytes));
  return bytes;
}

/** Noted with the slot, so that a crash before the download leaves the wish behind. */
export function wantBlobs(replica: Replica, slot: number, blobs: readonly BlobRef[]): void {
  const missing: BlobRef[] = [];
  for (const blob of blobs) {
    if (replica.blobs.size(blob.digest) === undefined) missing.push(blob);
    else replica.blobs.hold(blob.digest, LOG_HOLDER);
  }
  if (missing.length > 0) replica.notes.put(at(WANTED, slot), missing);
}

/** One that is missing or swapped is asked for again only when someone wants it, and `verify` reports it. */
export async function fetchWanted(place: Place): Promise<void> {
  const { replica } = place;
  for (const [key, blobs] of replica.notes.range<BlobRef[]>({ prefix: WANTED })) {
    for (const blob of blobs) {
      if (replica.blobs.size(blob.digest) === undefined) await fetchBlob(place, ordinalOf(key), blob);
      else replica.transaction(() => replica.blobs.hold(blob.digest, LOG_HOLDER));
    }
    replica.transaction(() => replica.notes.delete(key));
  }
}

/** A change that lost a race offers the same objects again, by which a store knows what it has already uploaded. */
const offered = new WeakMap<BlobRef, NewAttachment>();

export function attachmentsFrom(replica: Replica, blobs: readonly BlobRef[]): NewAttachment[] {
  const here = blobs.filter((blob) => replica.blobs.size(blob.digest) === blob.size);
  return here.map((blob) => {
    const attachment = offered.get(blob) ?? attachmentOf(replica, blob);
    offered.set(blob, attachment);
    return attachment;
  });
}

function attachmentOf(replica: Replica, { digest, size }: BlobRef): NewAttachment {
  return {
    digest,
    size,
    *open(): Iterable<Uint8Array> {
      const bytes = replica.blobs.get(digest);
      if (!bytes) throw new Error(`The attachment ${digest} left the replica while it was being sent.`);
      yield bytes;
    },
  };
}
