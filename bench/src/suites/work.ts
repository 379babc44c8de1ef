import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Bench } from '../bench.ts';
import { Machine } from '../cli.ts';
import { BODY, filledRoom } from '../fill.ts';

const AS_AGENT = ['--session', 'a', 'agent'];

/** Claimable tasks in chains of ten. Returns the command that sends them. */
function backlog(machine: Machine, tasks: number): string[] {
  const path = join(machine.folder, 'backlog.jsonl');
  const lineOf = (n: number): string =>
    JSON.stringify({
      key: `t${n}`,
      subject: `Task ${n}`,
      body: BODY,
      claimable: true,
      after: n % 10 ? [`t${n - 1}`] : [],
    });
  writeFileSync(path, Array.from({ length: tasks }, (_, n) => lineOf(n)).join('\n'));
  return ['send', '--jsonl', path];
}

async function commands(bench: Bench): Promise<void> {
  const [tasks, messages] = [bench.size(10_000), bench.size(100_000)];
  const machine = new Machine(bench);
  await filledRoom(machine, messages);
  machine.ringi(backlog(machine, tasks));
  machine.ringi(['reserve', ...Array.from({ length: 50 }, (_, n) => `lib/${n}/**/*.ts`)]);
  const firstSearch = machine.peak(['search', 'retry']);
  const timed: [string, (round: number) => string[]][] = [
    ['claim --next', () => [...AS_AGENT, 'claim', '--next']],
    ['tasks --ready', () => [...AS_AGENT, 'tasks', '--ready']],
    ['board set', (round) => [...AS_AGENT, 'board', 'set', 'phase', `{"round":${round}}`]],
    ['reserve', (round) => [...AS_AGENT, 'reserve', `src/${round}/**/*.ts`, '-m', 'Renaming']],
    ['search for common words', () => [...AS_AGENT, 'search', 'retry', 'cache']],
    ['search for a rare word', () => [...AS_AGENT, 'search', 'order', '4210']],
  ];
  for (const [name, argsOf] of timed)
    await machine.reportStart(`${name}, ${tasks} tasks, ${messages} messages`, argsOf, 2);
  await machine.reportStart(`brief, ${tasks} tasks, ${messages} messages`, () => ['brief']);
  bench.report(`the first search, which indexes ${messages} messages`, {
    value: firstSearch.ms / machine.nodeStartMs(),
    unit: '× node -e 0',
    detail: `${firstSearch.mib.toFixed(0)} MiB`,
  });

  const schema = join(machine.folder, 'schema.json');
  writeFileSync(schema, JSON.stringify({ additionalProperties: { type: 'string', pattern: '^[a-z]+[0-9]*$' } }));
  machine.ringi(['room', 'create', 'checked', '--board-schema', schema]);
  await machine.reportStart(
    'board set, under a schema with a pattern',
    (round) => ['board', 'set', 'phase', `"r${round}"`],
    2,
  );
}

function importing(bench: Bench): void {
  const sendLines = (lines: number): { ms: number; mib: number } => {
    const machine = new Machine(bench);
    machine.ringi(['room', 'create', 'r']);
    return machine.peak(backlog(machine, lines));
  };
  const lines = bench.size(100_000);
  const [quarter, whole] = [sendLines(lines / 4), sendLines(lines)];
  const detail = `${whole.ms.toFixed(0)} ms against ${quarter.ms.toFixed(0)}`;
  bench.report(`import, time a line at ${lines} lines`, {
    value: whole.ms / quarter.ms / 4,
    unit: `× at ${lines / 4}`,
    atMost: 1.25,
    detail,
  });
  bench.report(`import, memory for ${lines} lines`, { value: whole.mib, unit: 'MiB', atMost: 200 });
}

/** Claims, the board, reservations and search in a large room, and a long backlog file. */
export default async function work(bench: Bench): Promise<void> {
  await commands(bench);
  importing(bench);
}
