import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, watch, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { openHub } from 'ringi';
import { type Bench, percentile } from '../bench.ts';
import { BIN, Machine } from '../cli.ts';
import { BODY } from '../fill.ts';

export const TIMED: string[] = ['watch', 'ping'];

/** Lets the benchmark ask the watcher's own process what it uses. */
const PROBE = `process.on('message', () => {
  const { user, system } = process.cpuUsage();
  process.send({ cpuMs: (user + system) / 1000, mib: process.memoryUsage.rss() / 2 ** 20 });
});
process.channel.unref();`;

export default async function watching(bench: Bench): Promise<void> {
  const machine = new Machine(bench);
  const [probe, marks] = [join(machine.folder, 'probe.cjs'), join(machine.folder, 'marks')];
  writeFileSync(probe, PROBE);
  mkdirSync(marks);
  machine.ringi(['room', 'create', 'r']);
  const args = [
    '-r',
    probe,
    BIN,
    'watch',
    'r/a',
    '--join',
    '--max-runs',
    '100000',
    '--exec',
    `echo >>${marks}/started`,
  ];
  const watcher = spawn(process.execPath, args, { env: machine.env, stdio: ['ignore', 'ignore', 'inherit', 'ipc'] });
  const hub = await openHub('local', { home: machine.home });
  const marker = watch(marks);
  bench.defer(async () => {
    marker.close();
    watcher.kill('SIGTERM');
    await Promise.all([once(watcher, 'exit'), hub.close()]);
  });
  const room = await hub.room('r');
  const until = async (condition: () => boolean): Promise<void> => {
    for await (const _ of room.follow()) if (condition()) return;
  };
  const handled = (id: string): Promise<void> =>
    until(() => {
      const latest = room.runs.latestOf('a');
      return latest?.outcome === 'ok' && latest.messages.includes(id);
    });
  const usage = async (): Promise<{ cpuMs: number; mib: number }> => {
    watcher.send('usage');
    return (await once(watcher, 'message'))[0];
  };
  const idle = async (): Promise<{ percent: number; mib: number }> => {
    const seconds = bench.quick ? 4 : 20;
    const before = await usage();
    await setTimeout(seconds * 1000);
    const { cpuMs, mib } = await usage();
    return { percent: (cpuMs - before.cpuMs) / seconds / 10, mib };
  };
  await until(() => room.members.get('a')?.listener === 'watcher');

  // The library's send returns sooner than the command's, whose process still has to exit.
  const waits: number[] = [];
  for (let round = 0; round < Math.max(20, bench.size(200)); round++) {
    const started = once(marker, 'change').then(() => performance.now());
    const { id } = await room.send({ subject: 'wake', body: BODY, to: ['a'] });
    const sent = performance.now();
    waits.push((await started) - sent);
    await handled(id);
    await setTimeout(20);
  }
  const [p95, start] = [percentile(waits, 0.95), machine.nodeStartMs()];
  const detail = `${p95.toFixed(1)} ms against ${start.toFixed(1)}; median ${percentile(waits, 0.5).toFixed(1)}`;
  bench.report('from send to the command starting, p95', {
    value: p95 / start,
    unit: '× node -e 0',
    atMost: 1,
    detail,
  });

  const messages = bench.size(10_000);
  const flood = async (): Promise<void> => {
    for (let sent = 0; sent < messages; sent += 50) {
      const drafts = Array.from({ length: 50 }, (_, n) => ({
        subject: `Note ${sent + n}`,
        body: BODY,
        to: [n % 5 === 0 ? 'all' : 'a'],
      }));
      await handled((await Promise.all(drafts.map((draft) => room.send(draft)))).at(-1)?.id ?? '');
    }
  };
  const before = await idle();
  await flood();
  const after = await idle();
  for (const [when, { percent, mib }] of [
    ['at first', before],
    [`after ${messages} messages`, after],
  ] as const) {
    bench.report(`idle CPU ${when}`, { value: percent, unit: '% of a core', atMost: 1 });
    bench.report(`idle memory ${when}`, { value: mib, unit: 'MiB', atMost: 80 });
  }
  bench.report(`memory growth over ${messages} messages`, {
    value: after.mib / before.mib,
    unit: '×',
    atMost: 1.1,
  });
  await machine.reportStart('ping, answered by the watcher', () => ['ping', 'a']);
}
