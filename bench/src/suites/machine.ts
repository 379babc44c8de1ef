import { execFileSync } from 'node:child_process';
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Bench } from '../bench.ts';
import { Machine } from '../cli.ts';
import { BODY, filledRoom } from '../fill.ts';

/** Prepares round `n`, untimed, and returns the words that follow the operation's name. */
type Prepare = (n: number, machine: Machine) => string[];

const none: Prepare = () => [];

/** In this order: some undo what the one before did. */
const REPEATED: Record<string, Prepare> = {
  get: (_, machine) => [machine.json(['send', '-m', 'Notes', '--attach', 'notes.txt']).id, '--out', 'saved', '--force'],
  apply(n, machine) {
    const path = join(machine.folder, 'project', 'notes.txt');
    writeFileSync(path, `${BODY}${n}\n`);
    const { id } = machine.json(['send', '-m', 'A patch', '--diff'], { cwd: 'project' });
    rmSync(path);
    return [id];
  },
  join: (n) => ['local', 'r', '--as', `b${n}`, '--session', `b${n}`],
  stop: (n) => ['--session', `b${n}`],
  continue: (n) => ['--session', `b${n}`],
  leave: (n) => ['--session', `b${n}`],
  'sessions list': none,
  'sessions forget'(_, machine) {
    machine.ringi(['continue', 'r/a', '--session', 'a']);
    return ['a'];
  },
  'mind create': (n) => [`m${n}`, '--exec', 'true'],
  'mind list': none,
  'mind show': (n) => [`m${n}`],
  'mind retire': (n) => [`m${n}`],
  'token create': (n) => [`r/t${n}`],
  'token list': none,
  'token revoke': (_, machine) => [machine.json(['token', 'create', 'r/t0']).id],
  'hub amend': (n) => ['-m', 'A setting', '--set', `round=${n}`],
  'hub backup': (n) => [`root-${n}.json`],
  'hub restore': (n) => [`root-${n}.json`],
  'hub list': none,
  'hub use': () => ['local'],
  'room use': () => ['r'],
  'skill install'(_, machine) {
    machine.ringi(['skill', 'uninstall']);
    return [];
  },
  'skill uninstall'(_, machine) {
    machine.ringi(['skill', 'install']);
    return [];
  },
  doctor: none,
  help: none,
  version: none,
  completion: () => ['bash'],
};

/** These take long, most of them because they read the whole room. */
const ONCE: Record<string, Prepare> = {
  'room delete'(_, machine) {
    machine.ringi(['room', 'create', 'small']);
    return ['small', '--yes'];
  },
  repair: () => ['--room', 'r'],
  'hub copy': () => ['local', 'sqlite:copy.db', '--plain'],
  forget: () => ['r', '--hub', 'local'],
  demo: none,
};

/** Last, because each makes another hub current. */
const NEW_HUBS: Record<string, Prepare> = {
  'hub create': (n) => [`h${n}`],
  'hub add'(n, machine) {
    const url = `sqlite:${join(machine.folder, `theirs-${n}.db`)}`;
    const env = { RINGI_HOME: join(machine.folder, 'their-home') };
    return [`theirs${n}`, url, '--root', machine.json(['hub', 'create', `h${n}`, '--url', url], { env }).root];
  },
};

export const TIMED: string[] = Object.keys({ ...REPEATED, ...ONCE, ...NEW_HUBS });

/** The commands that act on this machine, which only the CLI offers, in a home with a large room. */
export default async function machineCommands(bench: Bench): Promise<void> {
  const machine = new Machine(bench);
  const messages = bench.size(100_000);
  await filledRoom(machine, messages);
  writeFileSync(join(machine.folder, 'notes.txt'), BODY);
  execFileSync('git', ['init', '--quiet', 'project'], { cwd: machine.folder, env: machine.env });
  const repeat = async (table: Record<string, Prepare>): Promise<void> => {
    for (const [name, prepare] of Object.entries(table)) {
      const cwd = name === 'apply' ? 'project' : undefined;
      await machine.reportStart(name, (n) => [...name.split(' '), ...prepare(n, machine)], undefined, {
        cwd,
        rounds: 15,
      });
    }
  };
  await repeat(REPEATED);
  const start = machine.nodeStartMs();
  for (const [name, prepare] of Object.entries(ONCE)) {
    const { ms, mib } = machine.peak([...name.split(' '), ...prepare(0, machine)]);
    const detail = `${mib.toFixed(0)} MiB`;
    bench.report(`${name}, in a home with ${messages} messages`, { value: ms / start, unit: '× node -e 0', detail });
  }
  await repeat(NEW_HUBS);
}
