import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { type Bench, median, milliseconds } from '../bench.ts';
import { BIN, Machine } from '../cli.ts';

export const TIMED: string[] = ['convene', 'convene show', 'convene say', 'convene resume'];

const TURNS = { few: 2, many: 50 };

/** What the command costs by itself, started the way that any Node program would start it. */
async function bareMs(command: string): Promise<number> {
  const samples: number[] = [];
  for (let round = 0; round < 21; round++) {
    const run = (): Promise<unknown> => {
      const child = spawn('/bin/sh', ['-c', command]);
      child.stdin.end();
      child.stdout.resume();
      return once(child, 'close');
    };
    samples.push(await milliseconds(run));
  }
  return median(samples);
}

/** What the driver adds to a turn: the slope from a short conversation to the longest, less the command's own time. */
async function turns(bench: Bench): Promise<void> {
  for (const bytes of [200, 8000]) {
    const machine = new Machine(bench);
    const command = `cat >/dev/null; printf %0${bytes}d 0`;
    for (const name of ['a', 'b']) machine.ringi(['mind', 'create', name, '--exec', command]);
    const time = (count: number): Promise<number> =>
      milliseconds(() =>
        machine.ringi(['convene', '-m', 'Q', '--with', 'a,b', '--no-reflect', '--turns', `${count}`, '--yes']),
      );
    await time(TURNS.few);
    const slopes: number[] = [];
    for (let round = 0; round < (bench.quick ? 3 : 9); round++)
      slopes.push(((await time(TURNS.many)) - (await time(TURNS.few))) / (TURNS.many - TURNS.few));
    const [added, nodeMs] = [median(slopes) - (await bareMs(command)), machine.nodeStartMs()];
    const detail = `${added.toFixed(1)} ms against ${nodeMs.toFixed(1)}`;
    bench.report(`what the driver adds to a turn of ${bytes} bytes`, {
      value: added / nodeMs,
      unit: '× node -e 0',
      atMost: 0.5,
      detail,
    });
  }
}

async function commands(bench: Bench): Promise<void> {
  const machine = new Machine(bench);
  const killsDriver = 'cat >/dev/null; [ ! -e driver ] || { pid=$(cat driver); rm driver; kill -9 $pid; }; echo Yes';
  for (const name of ['a', 'b']) machine.ringi(['mind', 'create', name, '--exec', killsDriver]);
  const convene = ['convene', '-m', 'Q', '--with', 'a,b', '--no-reflect', '--yes', '--turns'];
  const interrupt = (): void => {
    const args = ['-c', 'echo $$ >driver; exec "$@"', 'sh', process.execPath, BIN, ...convene, '2'];
    const { signal } = spawnSync('sh', args, { cwd: machine.folder, env: machine.env, stdio: 'ignore' });
    if (signal !== 'SIGKILL') throw new Error('The conversation was not interrupted.');
  };
  machine.ringi([...convene, `${TURNS.many}`]);
  await machine.reportStart(`convene show, ${TURNS.many} turns`, () => ['convene', 'show']);
  interrupt();
  await machine.reportStart('convene say', () => ['convene', 'say', '-m', 'Mind the cost']);
  const resume = (): string[] => {
    interrupt();
    return ['convene', 'resume'];
  };
  await machine.reportStart('convene resume, with its one turn left', resume, undefined, { rounds: 9 });
}

export default async function conversations(bench: Bench): Promise<void> {
  await turns(bench);
  await commands(bench);
}
