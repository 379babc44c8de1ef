import { execFile, execFileSync } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { startGitServer } from '../../../test/support/git-server.ts';
import { startLossyProxy } from '../../../test/support/lossy-proxy.ts';
import type { Bench } from '../bench.ts';
import { BIN, Machine } from '../cli.ts';
import { BODY, fillEntries } from '../fill.ts';
import { bucket, gitRemote } from '../hubs.ts';
import { replicationMs } from '../peers/hypercore.ts';
import { againstRate } from '../rates.ts';

/** Each request is held this long. Those that come meanwhile did not wait for its answer, so they share its trip. */
const HOLD_MS = 200;

interface Place {
  url: string;
  env?: Record<string, string>;
}

/** A proxy that sorts requests into round trips. A git push has two: the offer and the pack. */
async function counter(bench: Bench, target: string) {
  const trips = { reads: 0, writes: 0, all: 0 };
  let held = 0;
  let counting = false;
  const proxy = await startLossyProxy(target, async ({ method, url = '' }) => {
    if (!counting) return;
    if (held++ === 0) {
      trips.all++;
      if (method === 'GET' && !url.endsWith('receive-pack')) trips.reads++;
    }
    if (method === 'PUT' || url.endsWith('/git-receive-pack')) trips.writes++;
    await sleep(HOLD_MS);
    held--;
  });
  bench.defer(() => proxy.stop());
  async function count(work: () => Promise<unknown>): Promise<typeof trips> {
    Object.assign(trips, { reads: 0, writes: 0, all: 0 });
    counting = true;
    await work();
    counting = false;
    return { ...trips };
  }
  return { url: proxy.url, count };
}

async function requests(bench: Bench, store: string, target: string, through: (proxy: string) => Place): Promise<void> {
  const proxy = await counter(bench, target);
  const { url, env } = through(proxy.url);
  const machine = new Machine(bench, env);
  // The proxy lives in this process, so a command must not block it.
  const ringi = (...args: string[]) => promisify(execFile)(process.execPath, [BIN, ...args], { env: machine.env });
  const agent = (...args: string[]) => ringi('--session', 'a', 'agent', ...args);
  await ringi('hub', 'create', 'team', '--url', url);
  await ringi('room', 'create', 'r');
  await ringi('join', 'team', 'r', '--as', 'a', '--session', 'a');
  const send = await proxy.count(() => agent('send', '-m', 'Status', '-m', BODY));
  const detail = `${send.all} round trips in all`;
  const once = { atMost: 1 };
  bench.report(`a send on ${store}`, { value: send.writes, unit: store === 'git' ? 'push' : 'PUT', ...once, detail });
  bench.report('its freshness check', { value: send.reads, unit: 'round trip', ...once });
  const poll = await proxy.count(() => agent('inbox'));
  bench.report(`an idle poll on ${store}`, { value: poll.all, unit: 'round trip', ...once });
}

/** A sealed room is written at home, copied to each store, and read from there by an invited newcomer. */
async function catchUp(bench: Bench, s3: Place): Promise<void> {
  const entries = bench.size(10_000);
  const rateOf = (milliseconds: number): number => (entries * 1000) / milliseconds;
  const peer = rateOf(await replicationMs(bench, entries));
  const operator = new Machine(bench, s3.env);
  operator.ringi(['room', 'create', 'r', '--sealed']);
  await fillEntries(operator, 'local', entries);
  const { invitation } = JSON.parse(operator.ringi(['room', 'invite', '--json']));
  const [folder, remote] = [gitRemote(new Machine(bench)), gitRemote(new Machine(bench))];
  // With this setting ringi leaves the repository to git, and fetches from it as from any host.
  execFileSync('git', ['-C', fileURLToPath(remote), 'config', 'core.sharedRepository', 'group'], { env: operator.env });

  for (const [store, url] of Object.entries({ 'a git folder': folder, 'a git remote': remote, S3: s3.url })) {
    const copied = operator.peak(['hub', 'copy', 'local', url]);
    bench.report(`hub copy of ${entries} entries to ${store}`, againstRate(rateOf(copied.ms), peer, 'hypercore'));
    const join = ['join', invitation, '--as', 'new', '--session', 'new', '--url', url];
    const { ms, mib } = new Machine(bench, s3.env).peak(join);
    bench.report(`a newcomer catches up ${entries} entries, ${store}`, againstRate(rateOf(ms), peer, 'hypercore'));
    bench.report("its memory, without git's own", { value: mib, unit: 'MiB', atMost: 200 });
  }
}

/** What a hub on git or S3 costs in requests, and how fast a long room is read from one. */
export default async function remote(bench: Bench): Promise<void> {
  const server = await startGitServer();
  bench.defer(() => server.stop());
  await requests(bench, 'git', server.origin, (proxy) => ({ url: server.create().url.replace(server.origin, proxy) }));
  const { url, env } = await bucket(bench);
  await requests(bench, 'S3', env.AWS_ENDPOINT_URL ?? '', (proxy) => ({
    url: `${url}-counted`,
    env: { ...env, AWS_ENDPOINT_URL: proxy },
  }));
  await catchUp(bench, { url, env });
}
