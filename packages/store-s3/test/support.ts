import { createHash } from 'node:crypto';
import { onTestFinished } from 'vitest';
import { s3Store } from '../src/index.ts';

export const entry = (text, rest) => ({ bytes: Buffer.from(text), label: '', signals: [], attachments: [], ...rest });

export function attachment(text) {
  const bytes = Buffer.from(text);
  return { digest: createHash('sha256').update(bytes).digest('hex'), size: bytes.length, open: () => [bytes] };
}

export async function texts(store, from = 0) {
  const found = [];
  for await (const batch of store.read('log', from)) found.push(...batch.map(String));
  return found;
}

export function open(url, options) {
  const store = s3Store(url, options);
  onTestFinished(() => store.close());
  return store;
}

export async function started(starting) {
  const server = await starting;
  onTestFinished(() => server.stop());
  return server;
}
