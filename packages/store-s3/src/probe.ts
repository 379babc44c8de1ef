import { randomUUID } from 'node:crypto';
import { RingiError } from '@ringi/core';
import { S3Bucket } from './bucket.ts';
import type { S3StoreOptions } from './connection.ts';
import { statusOf } from './faults.ts';

const ROUNDS = 3;
const WRITERS = 6;

/** Races a few writes under `<prefix>/.probe/`, and throws `store-unsafe` unless each race has exactly one winner. */
export async function probeS3Store(url: string, options: S3StoreOptions = {}): Promise<void> {
  const bucket = new S3Bucket(url, options);
  const written: string[] = [];
  try {
    for (let round = 0; round < ROUNDS; round++) {
      const key = `.probe/${randomUUID()}`;
      // Without s3:ListBucket an absent key is "denied", and no reader could find the end of a log.
      await bucket.get(key, 1);
      written.push(key);
      await race(bucket, key);
    }
  } catch (error) {
    const { cause } = error as Error;
    throw cause && statusOf(cause) === 501 ? unsafe(bucket, 'does not implement conditional writes') : error;
  } finally {
    // A bucket may forbid deletes, and a few stray bytes do no harm.
    await Promise.allSettled(written.map((key) => bucket.delete(key)));
    bucket.close();
  }
}

async function race(bucket: S3Bucket, key: string): Promise<void> {
  const rivals = Array.from({ length: WRITERS }, () => Buffer.from(randomUUID()));
  const writes = rivals.map((bytes) => bucket.create(key, bytes));
  await Promise.allSettled(writes);
  const outcomes = await Promise.all(writes);
  if ((await bucket.create(key, Buffer.from('late'))) === 'stored') {
    throw unsafe(bucket, 'ignores the condition on a write, and overwrote an object');
  }
  const [winner, ...others] = rivals.filter((_, index) => outcomes[index] === 'stored');
  if (!winner || others.length > 0) {
    throw unsafe(bucket, `let ${winner ? others.length + 1 : 'none'} of ${WRITERS} racing writes win`);
  }
  if (!(await bucket.get(key, winner.length + 1))?.equals(winner)) {
    throw unsafe(bucket, 'did not return the write that it had just accepted');
  }
}

function unsafe(bucket: S3Bucket, finding: string): RingiError {
  return new RingiError('store-unsafe', `${bucket.url} ${finding}, so it could lose messages.`, {
    hint: 'Use a server that honours "If-None-Match: *" on PUT, such as AWS S3, R2 or MinIO, or use a git remote.',
  });
}
