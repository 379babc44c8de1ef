import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Bench } from '../bench.ts';
import { Machine } from '../cli.ts';
import { BODY, filledRoom } from '../fill.ts';

/** The commands that act on this machine, which only the CLI offers, in a home with a large room. */
export default async function machineCommands(bench: Bench): Promise<void> {
  const machine = new Machine(bench);
  const messages = bench.size(100_000);
  await filledRoom(machine, messages);
  writeFileSync(join(machine.folder, 'notes.txt'), BODY);
  const { id } = JSON.parse(machine.ringi(['send', '-m', 'Notes', '--attach', 'notes.txt', '--json']));
  const after = (before: string[], args: string[]): string[] => {
    machine.ringi(before);
    return args;
  };
  const timed: Record<string, (n: number) => string[]> = {
    get: () => ['get', id, '--force'],
    join: (n) => ['join', 'local', 'r', '--as', `b${n}`, '--session', `b${n}`],
    stop: (n) => ['stop', '--session', `b${n}`],
    continue: (n) => ['continue', '--session', `b${n}`],
    leave: (n) => ['leave', '--session', `b${n}`],
    'sessions list': () => ['sessions', 'list'],
    'mind create': (n) => ['mind', 'create', `m${n}`, '--exec', 'true'],
    'mind list': () => ['mind', 'list'],
    'mind show': (n) => ['mind', 'show', `m${n}`],
    'mind retire': (n) => ['mind', 'retire', `m${n}`],
    'token create': (n) => ['token', 'create', `r/t${n}`],
    'token list': () => ['token', 'list'],
    'hub amend': (n) => ['hub', 'amend', '-m', 'A setting', '--set', `round=${n}`],
    'hub backup': (n) => ['hub', 'backup', `root-${n}.json`],
    'hub list': () => ['hub', 'list'],
    'room use': () => ['room', 'use', 'r'],
    'skill install --dry-run': () => ['skill', 'install', '--dry-run'],
    doctor: () => ['doctor'],
    help: () => ['help'],
    completion: () => ['completion', 'bash'],
  };
  for (const [name, argsOf] of Object.entries(timed)) await machine.reportStart(name, argsOf);

  const once = {
    repair: ['repair'],
    'hub copy': ['hub', 'copy', 'local', `sqlite:${join(machine.folder, 'copy.db')}`, '--plain'],
    forget: ['forget', 'r', '--hub', 'local'],
  };
  for (const [name, args] of Object.entries(once)) {
    const { ms, mib } = machine.peak(args);
    const value = ms / machine.nodeStartMs();
    bench.report(`${name}, ${messages} messages`, { value, unit: '× node -e 0', detail: `${mib.toFixed(0)} MiB` });
  }
  await machine.reportStart('room delete', (n) =>
    after(['room', 'create', `d${n}`], ['room', 'delete', `d${n}`, '--yes']),
  );
  await machine.reportStart('hub create', (n) => ['hub', 'create', `h${n}`]);
}
