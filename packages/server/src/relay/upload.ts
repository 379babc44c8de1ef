import { createHash } from 'node:crypto';
import { createReadStream, createWriteStream } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import type { IncomingMessage } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { LIMITS, type NewEntry } from '@ringi/core';
import {
  isCount,
  isHash,
  list,
  type Manifest,
  matching,
  object,
  type Part,
  RELAY,
  type SignalList,
  text,
} from '@ringi/core/relay';
import { badRequest, HttpError } from '../http/errors.ts';

const SAME_VERSION = 'Use the same version of ringi as the relay.';
/** A copy of a log carries its oversized slots too, cut to one byte more than the limit. */
const MAX_SLOT_BYTES = LIMITS.entryBytes + 1;
const PART = { digest: isHash, size: isCount };
const isSignalName = matching(/^(?=.{3,300}$)[a-z0-9]+(?:[._-][a-z0-9]+)*\/[a-z0-9]+(?:[._-][a-z0-9]+)*$/);
const MOST_SIGNALS = 10_000;
const isSignalList = object({ signals: list(object({ slot: isCount, name: isSignalName }), MOST_SIGNALS) });
const isLabel = (value: unknown): value is string => text(2000)(value) && !/[\0\r\n]/.test(value);
const isManifest = list(
  object({
    ...PART,
    label: isLabel,
    signals: list(isSignalName, MOST_SIGNALS),
    attachments: list(object(PART), LIMITS.attachments),
  }),
  RELAY.batchSlots,
);
const MANIFEST_LIMITS = `${RELAY.batchSlots} entries, or ${LIMITS.attachments} attachments or ${MOST_SIGNALS} signals in one`;

const tooLarge = (what: string, bytes: number): HttpError =>
  new HttpError(413, 'too-large', `${what} is over the limit of ${bytes / 1024 / 1024} MiB.`, SAME_VERSION);

/** The body of a signed request. The signature covers the JSON that starts it, whose digests cover the rest. */
export class Upload {
  readonly #chunks: AsyncIterator<Buffer>;
  #left: Buffer = Buffer.alloc(0);

  constructor(incoming: IncomingMessage) {
    this.#chunks = incoming.iterator({ destroyOnReturn: false });
  }

  async manifest(json: Part): Promise<Manifest> {
    const manifest = await this.#json(json, isManifest, MANIFEST_LIMITS);
    const bytesBeforeLast = manifest.slice(0, -1).reduce((sum, { size }) => sum + size, 0);
    if (manifest.some(({ size }) => size > MAX_SLOT_BYTES)) throw tooLarge('An entry', LIMITS.entryBytes);
    if (bytesBeforeLast > RELAY.batchBytes) throw tooLarge('A batch of entries', RELAY.batchBytes);
    if (manifest.some(({ attachments }) => attachments.some(({ size }) => size > LIMITS.blobBytes)))
      throw tooLarge('An attachment', LIMITS.attachmentBytes);
    return manifest;
  }

  signals(json: Part): Promise<SignalList> {
    return this.#json(json, isSignalList, `${MOST_SIGNALS} signals`);
  }

  async slots(manifest: Manifest): Promise<Buffer[]> {
    const slots: Buffer[] = [];
    for (const part of manifest) slots.push(await this.#whole(part));
    return slots;
  }

  /** A store may read an attachment twice, and they can be many and large, so they wait on disk while `use` runs. */
  async withEntries<T>(manifest: Manifest, slots: Buffer[], use: (entries: NewEntry[]) => Promise<T>): Promise<T> {
    const files = manifest.flatMap((entry) => entry.attachments);
    const folder = files.length > 0 ? await mkdtemp(join(tmpdir(), 'ringi-relay-')) : '';
    try {
      for (const file of files) await pipeline(this.#part(file), createWriteStream(join(folder, file.digest)));
      const spooled = (file: Part) => ({ ...file, open: () => createReadStream(join(folder, file.digest)) });
      return await use(
        manifest.map(({ label, signals, attachments }, index) => ({
          bytes: slots[index] as Buffer,
          label,
          signals,
          attachments: attachments.map(spooled),
        })),
      );
    } finally {
      if (folder) await rm(folder, { recursive: true, force: true });
    }
  }

  /** Lets the server discard what was not read, so that the sender gets to read the answer. */
  async release(): Promise<void> {
    await this.#chunks.return?.();
  }

  async #json<T>(part: Part, isExpected: (value: unknown) => value is T, limits: string): Promise<T> {
    if (part.size > RELAY.jsonBytes) throw tooLarge("The request's JSON", RELAY.jsonBytes);
    const bytes = await this.#whole(part);
    try {
      const value: unknown = JSON.parse(bytes.toString());
      if (isExpected(value)) return value;
    } catch {
      // Refused below, like JSON of the wrong shape.
    }
    throw badRequest(`That request is malformed, or has more than ${limits}.`, SAME_VERSION);
  }

  async #whole(part: Part): Promise<Buffer> {
    const chunks: Buffer[] = [];
    for await (const chunk of this.#part(part)) chunks.push(chunk);
    return Buffer.concat(chunks);
  }

  async *#part({ size, digest }: Part): AsyncIterable<Buffer> {
    const hash = createHash('sha256');
    for (let missing = size; missing > 0; ) {
      if (this.#left.length === 0) {
        const next = await this.#chunks.next().catch(() => undefined);
        if (!next || next.done) throw badRequest('The body ended early.', 'Send it again.');
        this.#left = next.value;
      }
      const chunk = this.#left.subarray(0, missing);
      this.#left = this.#left.subarray(chunk.length);
      missing -= chunk.length;
      hash.update(chunk);
      yield chunk;
    }
    if (hash.digest('hex') !== digest) throw badRequest('The body is not what was signed.', 'Send it again.');
  }
}
