import { createHash } from 'node:crypto';
import { Readable } from 'node:stream';
import { DeleteObjectCommand, GetObjectCommand, ListObjectsV2Command, PutObjectCommand } from '@aws-sdk/client-s3';
import { isRingiError, type NewAttachment, StoreError } from '@ringi/core';
import { parseAddress } from './address.ts';
import { checkedChunks } from './checked-chunks.ts';
import { Connection, type S3StoreOptions } from './connection.ts';
import { explain, isThrottled, leavesDoubt, statusOf } from './faults.ts';
import type { Watchdog } from './watchdog.ts';

/** A bucket with Object Lock refuses a PUT without a checksum, and this is the one that every server knows. */
async function md5Of(chunks: AsyncIterable<Uint8Array> | Uint8Array[]): Promise<string> {
  const hash = createHash('md5');
  for await (const chunk of chunks) hash.update(chunk);
  return hash.digest('base64');
}

// Not named Bucket: tsc 7.1 then miscompiles the object keys of that name inside the class.
/** The objects under one prefix. Keys are relative to it. */
export class S3Bucket {
  readonly url: string;
  readonly #name: string;
  readonly #prefix: string;
  readonly #connection: Connection;

  constructor(url: string, options: S3StoreOptions) {
    const { bucket, prefix } = parseAddress(url);
    this.url = `s3://${bucket}/${prefix}`.slice(0, -1);
    this.#name = bucket;
    this.#prefix = prefix;
    this.#connection = new Connection(this.url, options);
  }

  /** Writes unless the key exists. After a lost reply it reads the key to learn whose bytes are there. */
  async create(key: string, bytes: Uint8Array): Promise<'stored' | 'taken'> {
    const ContentMD5 = await md5Of([bytes]);
    let inDoubt = false;
    const send = async (watchdog: Watchdog) => {
      const wasInDoubt = inDoubt;
      inDoubt = true;
      try {
        await this.#put(key, { Body: bytes, ContentMD5, IfNoneMatch: '*' }, watchdog);
        return 'stored';
      } catch (error) {
        inDoubt = wasInDoubt || watchdog.signal.aborted || leavesDoubt(error);
        if (statusOf(error) === 412 && !inDoubt) return 'taken';
        // R2 takes one write to a key a second, so a loser may hear 429 in place of 412.
        const held = inDoubt || isThrottled(error) ? await this.#collect(key, bytes.length + 1, watchdog) : undefined;
        if (held) return inDoubt && held.equals(bytes) ? 'stored' : 'taken';
        throw error;
      }
    };
    return this.#connection.request(send, { size: bytes.length }).catch((cause: unknown) => {
      if (!inDoubt || !isRingiError(cause)) throw cause;
      throw new StoreError('unknown', `A write may not have arrived. ${cause.message}`, { hint: cause.hint, cause });
    });
  }

  async mark(key: string): Promise<void> {
    const empty = { Body: new Uint8Array(), ContentMD5: await md5Of([]) };
    await this.#connection.request((watchdog) => this.#put(key, empty, watchdog));
  }

  async upload(key: string, file: NewAttachment): Promise<void> {
    const ContentMD5 = await md5Of(checkedChunks(file, () => {}));
    const send = (watchdog: Watchdog) => {
      const chunks = checkedChunks(file, () => watchdog.progress());
      const body = Readable.from(chunks, { objectMode: false, signal: watchdog.signal });
      // The SDK pipes a body without listening for its errors.
      body.on('error', (error) => watchdog.abort(error));
      return this.#put(key, { Body: body, ContentLength: file.size, ContentMD5 }, watchdog);
    };
    await this.#connection.request(send, { size: file.size });
  }

  /** The first `limit` bytes of an object. */
  get(key: string, limit: number, stop?: AbortSignal): Promise<Buffer | undefined> {
    return this.#connection.request((watchdog) => this.#collect(key, limit, watchdog), { stop });
  }

  stream(key: string): Promise<AsyncIterable<Uint8Array> | undefined> {
    return this.#connection.request(async (watchdog) => {
      const body = await this.#open(key, watchdog);
      return body && this.#explained(watchdog.watch(body));
    });
  }

  /** The keys that start with `prefix`. */
  async *list(prefix: string): AsyncIterable<string> {
    let token: string | undefined;
    do {
      const input = { Bucket: this.#name, Prefix: this.#prefix + prefix, ContinuationToken: token };
      const page = await this.#connection.request(({ signal }) =>
        this.#connection.client.send(new ListObjectsV2Command(input), { abortSignal: signal }),
      );
      for (const { Key } of page.Contents ?? []) if (Key) yield Key.slice(this.#prefix.length);
      token = page.IsTruncated ? page.NextContinuationToken : undefined;
    } while (token);
  }

  async delete(key: string): Promise<void> {
    await this.#connection.request(({ signal }) =>
      this.#connection.client.send(new DeleteObjectCommand(this.#object(key)), { abortSignal: signal }),
    );
  }

  close(): void {
    this.#connection.client.destroy();
  }

  #object(key: string) {
    return { Bucket: this.#name, Key: this.#prefix + key };
  }

  #put(key: string, input: Omit<PutObjectCommand['input'], 'Bucket' | 'Key'>, { signal }: Watchdog) {
    const command = new PutObjectCommand({ ...this.#object(key), ...input });
    return this.#connection.client.send(command, { abortSignal: signal });
  }

  async #open(key: string, { signal }: Watchdog): Promise<Readable | undefined> {
    try {
      const command = new GetObjectCommand(this.#object(key));
      return (await this.#connection.client.send(command, { abortSignal: signal })).Body as Readable;
    } catch (error) {
      // Any other 404 is a missing bucket, or a server that is not S3, and must not pass for the end of a log.
      if ((error as Error).name === 'NoSuchKey') return undefined;
      throw error;
    }
  }

  async #collect(key: string, limit: number, watchdog: Watchdog): Promise<Buffer | undefined> {
    const body = await this.#open(key, watchdog);
    if (!body) return undefined;
    const chunks: Buffer[] = [];
    let size = 0;
    for await (const chunk of body) {
      watchdog.progress();
      chunks.push(chunk);
      size += chunk.length;
      if (size > limit) break;
    }
    return Buffer.concat(chunks, Math.min(size, limit));
  }

  async *#explained(chunks: AsyncIterable<Uint8Array>): AsyncIterable<Uint8Array> {
    try {
      yield* chunks;
    } catch (error) {
      throw explain(error, this.url);
    }
  }
}
