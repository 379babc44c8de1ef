import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { works } from './programs.ts';

const credentials = { accessKeyId: 'ringi-test', secretAccessKey: 'ringi-test-secret' };

export const hasMinio = () => works('minio', '--version');

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

/** Starts a MinIO with one bucket on loopback. Pass a proxy's URL to `client` or `env` to go through it. */
export async function startMinio() {
  const folder = mkdtempSync(join(tmpdir(), 'ringi-minio-'));
  const bucket = 'rooms';
  mkdirSync(join(folder, 'data', bucket), { recursive: true });
  const address = `127.0.0.1:${await freePort()}`;
  const endpoint = `http://${address}`;
  const server = spawn('minio', ['server', join(folder, 'data'), '--address', address, '--quiet'], {
    stdio: 'ignore',
    env: {
      PATH: process.env.PATH,
      HOME: folder,
      MINIO_UPDATE: 'off',
      MINIO_BROWSER: 'off',
      MINIO_ROOT_USER: credentials.accessKeyId,
      MINIO_ROOT_PASSWORD: credentials.secretAccessKey,
    },
  });
  const exited = once(server, 'exit');
  const kill = () => server.kill('SIGKILL');
  process.once('exit', kill);
  while (!(await fetch(`${endpoint}/minio/health/cluster`).catch(() => undefined))?.ok) {
    if (server.exitCode !== null) throw new Error(`minio ended with status ${server.exitCode}.`);
    await sleep(50);
  }
  return {
    endpoint,
    bucket,
    folder,
    /** A fresh, empty prefix. */
    url: () => `s3://${bucket}/${randomUUID()}`,
    /** Settings for `new S3Client(…)` and `s3Store(url, { client })`. */
    client: (through = endpoint) => ({ endpoint: through, region: 'us-east-1', credentials }),
    /** The environment of a ringi process that uses this server. */
    env: (through = endpoint) => ({
      AWS_ENDPOINT_URL: through,
      AWS_ACCESS_KEY_ID: credentials.accessKeyId,
      AWS_SECRET_ACCESS_KEY: credentials.secretAccessKey,
      AWS_CONFIG_FILE: join(folder, 'no-config'),
      AWS_SHARED_CREDENTIALS_FILE: join(folder, 'no-credentials'),
      AWS_EC2_METADATA_DISABLED: 'true',
    }),
    async stop() {
      process.off('exit', kill);
      kill();
      await exited;
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
