import { join } from 'node:path';
import type { Bench } from '../bench.ts';
import { Machine } from '../cli.ts';
import { fillEntries } from '../fill.ts';
import { bareVerifyRate } from '../peers/floor.ts';
import { replicationMs } from '../peers/hypercore.ts';
import { againstRate } from '../rates.ts';

/** An invited newcomer reads a long room from a shared SQLite file, then checks every signature. */
export default async function catchUp(bench: Bench): Promise<void> {
  const entries = bench.size(100_000);
  const peerMs = await replicationMs(bench, entries);
  for (const kind of ['plain', 'sealed']) {
    const [operator, newcomer] = [new Machine(bench), new Machine(bench)];
    operator.ringi(['hub', 'create', 'team', '--url', `sqlite:${join(operator.folder, 'team.db')}`]);
    operator.ringi(['room', 'create', 'r', `--${kind}`]);
    await fillEntries(operator, 'team', entries);

    const { invitation } = JSON.parse(operator.ringi(['room', 'invite', '--json']));
    const { ms, mib } = newcomer.peak(['join', invitation, '--as', 'new', '--session', 'new']);
    const rateOf = (milliseconds: number): number => (entries * 1000) / milliseconds;
    bench.report(
      `a newcomer catches up ${entries} entries, ${kind}`,
      againstRate(rateOf(ms), rateOf(peerMs), 'hypercore', kind === 'plain' ? 4 : undefined),
    );
    bench.report('its memory', { value: mib, unit: 'MiB', atMost: 200 });
    const verified = rateOf(newcomer.peak(['verify']).ms);
    bench.report(
      `verify of ${entries} entries, ${kind}`,
      againstRate(verified, bareVerifyRate(entries / 5), 'one thread', 1.6),
    );
  }
}
