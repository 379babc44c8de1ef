import { describeStore } from '@ringi/conformance';
import { afterAll, beforeAll, describe } from 'vitest';
import { startLossyProxy } from '../../../test/support/lossy-proxy.ts';
import { hasMinio, startMinio } from '../../../test/support/minio.ts';
import { s3Store } from '../src/index.ts';

describe.skipIf(!hasMinio())('on MinIO', () => {
  let minio;
  let proxy;
  beforeAll(async () => {
    minio = await startMinio();
    proxy = await startLossyProxy(minio.endpoint);
  });
  afterAll(() => Promise.all([proxy?.stop(), minio?.stop()]));

  describeStore('s3', () => {
    const args = [minio.url(), { client: minio.client() }];
    return {
      open: () => s3Store(...args),
      elsewhere: { module: new URL('../src/index.ts', import.meta.url), name: 's3Store', args },
      openLossy: () => s3Store(args[0], { client: minio.client(proxy.url) }),
    };
  });
});
