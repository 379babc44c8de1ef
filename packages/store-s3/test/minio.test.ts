import { text } from 'node:stream/consumers';
import { ListObjectsV2Command, PutObjectCommand, S3Client } from '@aws-sdk/client-s3';
import { LIMITS } from '@ringi/core';
import { afterAll, afterEach, beforeAll, describe, expect, test, vi } from 'vitest';
import { startLossyProxy } from '../../../test/support/lossy-proxy.ts';
import { hasMinio, startMinio } from '../../../test/support/minio.ts';
import { probeS3Store } from '../src/index.ts';
import { attachment, entry, open, started, texts } from './support.ts';

describe.skipIf(!hasMinio())('on MinIO', () => {
  let minio;
  let raw;
  beforeAll(async () => {
    minio = await startMinio();
    raw = new S3Client(minio.client());
  });
  afterAll(() => minio?.stop());
  afterEach(() => {
    vi.unstubAllEnvs();
    vi.useRealTimers();
  });

  const prefixOf = (url) => `${url.split('/').at(-1)}/`;
  async function keys(url) {
    const page = await raw.send(new ListObjectsV2Command({ Bucket: minio.bucket, Prefix: prefixOf(url) }));
    return (page.Contents ?? []).map(({ Key }) => Key.slice(prefixOf(url).length));
  }
  async function proxied(fate = () => 'pass') {
    const url = minio.url();
    const { requests, url: through } = await started(startLossyProxy(minio.endpoint, fate));
    const [store, direct] = [through, minio.endpoint].map((each) => open(url, { client: minio.client(each) }));
    return { url, requests, store, direct };
  }

  test('lays out slots, attachments and signals as documented', async () => {
    const { url, direct } = await proxied();
    const file = attachment('file');
    await direct.append('log', 0, entry('a', { attachments: [file], signals: ['opened/a1'] }));
    expect(await keys(url)).toEqual([
      `log/blobs/${file.digest}`,
      'log/signals/opened/a1/000000000000',
      'log/slots/000000000000',
    ]);
  });

  test('an append is one PUT', async () => {
    const { store, requests } = await proxied();
    await store.append('log', 0, entry('a'));
    expect(requests.map(({ method }) => method)).toEqual(['PUT']);
  });

  test('an idle poll from the head slot is one round trip', async () => {
    let release;
    const bothSent = new Promise((resolve) => {
      release = resolve;
    });
    // Nothing is answered until both requests are in, so a reader that sent them in turn would get no answer.
    const { store, direct, requests } = await proxied((_, count) => (count === 2 ? release() : bothSent));
    await direct.append('log', 0, entry('head'));
    expect(await texts(store)).toEqual(['head']);
    expect(requests).toHaveLength(2);
  });

  test('stops at a gap although later slots were fetched, and cuts a huge slot', async () => {
    const { url, direct } = await proxied();
    const plant = (slot, Body) =>
      raw.send(
        new PutObjectCommand({ Bucket: minio.bucket, Key: `${prefixOf(url)}log/slots/00000000000${slot}`, Body }),
      );
    await Promise.all([plant(0, 'a'), plant(1, Buffer.alloc(10 * LIMITS.entryBytes)), plant(2, 'c'), plant(4, 'e')]);
    expect((await texts(direct)).map(({ length }) => length)).toEqual([1, LIMITS.entryBytes + 1, 1]);
  });

  test.each(['drop-reply', 'drop-request'])('settles a PUT after %s, and writes its signals', async (fate) => {
    const { store, direct } = await proxied((_, count) => count === 1 && fate);
    expect(await store.append('log', 0, entry('mine', { signals: ['opened/a1'] }))).toBe('stored');
    expect(await direct.signals.list('log')).toEqual([{ slot: 0, name: 'opened/a1' }]);
  });

  test("a lost reply about another writer's slot is taken", async () => {
    const { store, direct } = await proxied((_, count) => count === 1 && 'drop-reply');
    await direct.append('log', 0, entry('mine, and more'));
    expect(await store.append('log', 0, entry('mine'))).toBe('taken');
  });

  test('with every reply lost, an append is unknown and a read is unreachable', async () => {
    const { store, direct } = await proxied(() => 'drop-reply');
    await expect(store.append('log', 0, entry('a'))).rejects.toMatchObject({ fault: 'unknown' });
    await expect(texts(store)).rejects.toMatchObject({ fault: 'unreachable' });
    expect(await texts(direct)).toEqual(['a']);
  });

  test('an entry is stored even when its signals cannot be', async () => {
    const { store, direct } = await proxied(({ url }) => url.includes('/signals/') && 'drop-request');
    expect(await store.append('log', 0, entry('a', { signals: ['opened/a1'] }))).toBe('stored');
    expect(await direct.signals.list('log')).toEqual([]);
  });

  test('sends an attachment again after a cut, but not after a lost race', async () => {
    const { store, direct, requests } = await proxied((_, count) => count === 1 && 'drop-request');
    const file = attachment('file');
    await direct.append('log', 0, entry('rival'));
    expect(await store.append('log', 0, entry('a', { attachments: [file] }))).toBe('taken');
    expect(await store.append('log', 1, entry('a', { attachments: [file] }))).toBe('stored');
    expect(requests.filter(({ url }) => url.includes('/blobs/'))).toHaveLength(2);
    expect(await text(await direct.blob('log', 1, file.digest))).toBe('file');
  });

  test.each(['evil', 'go', 'good and more'])('a file that became "%s" leaves the stored copy alone', async (now) => {
    const { direct } = await proxied();
    const file = attachment('good');
    await direct.append('log', 0, entry('a', { attachments: [file] }));
    const changed = entry('b', { attachments: [{ ...file, open: () => [Buffer.from(now)] }] });
    await expect(direct.append('log', 1, changed)).rejects.toMatchObject({ code: 'attachment-changed' });
    expect(await text(await direct.blob('log', 0, file.digest))).toBe('good');
    expect(await texts(direct)).toEqual(['a']);
  });

  test('lists and erases past one page of keys', async () => {
    const { url, direct } = await proxied();
    const signals = Array.from({ length: 1010 }, (_, index) => `opened/${index}`);
    await direct.append('log', 0, entry('a', { signals }));
    expect(await direct.signals.list('log')).toHaveLength(1010);
    await direct.erase('log');
    expect(await keys(url)).toEqual([]);
  });

  test('a missing bucket and a wrong secret each have their own error', async () => {
    const credentials = { accessKeyId: 'ringi-test', secretAccessKey: 'not-the-secret' };
    const cases = [
      [open('s3://no-such-bucket/x', { client: minio.client() }), { fault: 'missing' }],
      [open(minio.url(), { client: { ...minio.client(), credentials } }), { fault: 'denied' }],
    ];
    for (const [store, expected] of cases) {
      await expect(texts(store)).rejects.toMatchObject(expected);
      await expect(store.append('log', 0, entry('a'))).rejects.toMatchObject(expected);
    }
  });

  test('takes its settings from the environment, with a host name and no region', async () => {
    const env = { ...minio.env(minio.endpoint.replace('127.0.0.1', 'localhost')), AWS_REGION: undefined };
    for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
    const store = open(` S3://${minio.bucket.toUpperCase()}//Team A/稟議+1%/ `);
    await store.append('log', 0, entry('a', { signals: ['opened/a1'] }));
    expect(await texts(store)).toEqual(['a']);
    expect(await store.signals.list('log')).toEqual([{ slot: 0, name: 'opened/a1' }]);
  });

  test('works from a machine whose clock is an hour off', async () => {
    vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 3_600_000 });
    const { direct } = await proxied();
    expect(await direct.append('log', 0, entry('a'))).toBe('stored');
  });

  test('the probe accepts MinIO and leaves nothing behind', async () => {
    const url = minio.url();
    await probeS3Store(url, { client: minio.client() });
    expect(await keys(url)).toEqual([]);
  });
});
