import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { startMinio } from '../../test/support/minio.ts';
import type { Bench } from './bench.ts';
import { BIN, Machine } from './cli.ts';

/** `local` is SQLite in the home. The others are remote hubs: a git folder, MinIO and a relay on loopback. */
export const STORES = ['local', 'git', 's3', 'relay'] as const;
export type StoreName = (typeof STORES)[number];

/** Runs `ringi serve` on a machine until `stop` or the suite's end. */
export async function serving(
  bench: Bench,
  machine: Machine,
  port = '0',
): Promise<{ url: string; panel: string; stop(): unknown }> {
  const args = [BIN, 'serve', '--json', '--port', port, '--max-rate', '1000000'];
  const server = spawn(process.execPath, args, { env: machine.env, stdio: ['ignore', 'pipe', 'inherit'] });
  const stop = (): unknown => server.kill('SIGKILL') && once(server, 'exit');
  bench.defer(stop);
  const [line] = await once(server.stdout, 'data');
  return { ...JSON.parse(String(line)), stop };
}

/** The environment for a MinIO of the suite's own. This process takes it too, for the library's sake. */
export async function bucket(bench: Bench): Promise<{ url: string; env: Record<string, string> }> {
  const minio = await startMinio();
  bench.defer(() => minio.stop());
  Object.assign(process.env, minio.env());
  return { url: minio.url(), env: minio.env() };
}

export function gitRemote({ folder, env }: Machine): string {
  const path = join(folder, 'remote.git');
  execFileSync('git', ['init', '--quiet', '--bare', path], { env });
  return `file://${path}`;
}

/** An operator's machine whose current hub is on that store, under the store's name. */
export async function operatorOn(bench: Bench, store: StoreName): Promise<Machine> {
  const s3 = store === 's3' ? await bucket(bench) : undefined;
  const machine = new Machine(bench, s3?.env);
  machine.ringi(['hub', 'list']);
  if (store === 'local') return machine;
  const url = s3?.url ?? (store === 'git' ? gitRemote(machine) : `ringi+${(await serving(bench, machine)).url}/team`);
  machine.ringi(['hub', 'create', store, '--url', url]);
  return machine;
}
