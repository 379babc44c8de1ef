import { createHash } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { isStoreError, type NewAttachment, type NewEntry, type ReadOptions, type Store } from '@ringi/core';

export const LOG = 'team.0a1b2c3d';

export function entry(content: string | Uint8Array, rest: Partial<NewEntry> = {}): NewEntry {
  return { bytes: Buffer.from(content), label: '', signals: [], attachments: [], ...rest };
}

export function attachment(content: string | Uint8Array): NewAttachment {
  const bytes = Buffer.from(content);
  return { digest: sha256(bytes), size: bytes.length, open: () => [bytes] };
}

export function sha256(bytes: Uint8Array): string {
  return createHash('sha256').update(bytes).digest('hex');
}

export async function digestOf(chunks: AsyncIterable<Uint8Array> | Iterable<Uint8Array> | undefined) {
  if (!chunks) return undefined;
  const hash = createHash('sha256');
  for await (const chunk of chunks) hash.update(chunk);
  return hash.digest('hex');
}

export async function slots(store: Store, from = 0, options?: ReadOptions, log = LOG): Promise<Buffer[]> {
  const found: Uint8Array[] = [];
  for await (const batch of store.read(log, from, options)) found.push(...batch);
  return found.map((bytes) => Buffer.from(bytes));
}

export async function texts(...args: Parameters<typeof slots>): Promise<string[]> {
  return (await slots(...args)).map(String);
}

export function numbered(count: number, prefix = 'entry'): string[] {
  return Array.from({ length: count }, (_, index) => `${prefix} ${index}`);
}

/** Appends from slot 0, and fails unless every entry is stored. */
export async function fill(store: Store, contents: readonly (string | Uint8Array)[], log = LOG): Promise<void> {
  for (const [slot, content] of contents.entries()) {
    const outcome = await store.append(log, slot, entry(content));
    if (outcome !== 'stored') throw new Error(`The free slot ${slot} of ${log} was reported as ${outcome}.`);
  }
}

/** Repeats a call that got no answer, as ringi does. */
export async function persist<T>(call: () => Promise<T>): Promise<T> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await call();
    } catch (error) {
      if (attempt === 50 || !(isStoreError(error, 'unknown') || isStoreError(error, 'unreachable'))) throw error;
      await sleep(10);
    }
  }
}

export interface Attempt {
  text: string;
  outcome: 'stored' | 'taken';
  /** An earlier try got no answer, so `taken` may mean taken by this very entry. */
  resent: boolean;
}

export async function attempt(store: Store, slot: number, text: string): Promise<Attempt> {
  let tries = 0;
  const outcome = await persist(() => {
    tries++;
    return store.append(LOG, slot, entry(text));
  });
  return { text, outcome, resent: tries > 1 };
}
