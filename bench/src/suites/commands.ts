import { createRequire } from 'node:module';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'rolldown';
import type { Bench } from '../bench.ts';
import { Machine } from '../cli.ts';
import { BODY, filledRoom } from '../fill.ts';

const AS_AGENT = ['--session', 'a', 'agent'];

async function floor(bench: Bench): Promise<void> {
  const machine = new Machine(bench);
  const script = join(machine.folder, 'bare.cjs');
  const input = fileURLToPath(new URL('../peers/bare-command.cjs', import.meta.url));
  await build({ input, platform: 'node', external: ['bindings'], output: { file: script, format: 'cjs' } });
  const addon = createRequire(import.meta.url).resolve('better-sqlite3/build/Release/better_sqlite3.node');
  await machine.reportStart('the floor: a bare command that sends', () => ['--addon', addon, '-m', BODY], undefined, {
    script,
  });
}

/** Everyday commands on a caught-up local hub, each in a new process. */
export default async function commands(bench: Bench): Promise<void> {
  await floor(bench);
  for (const messages of [100, bench.size(100_000), ...(bench.quick ? [] : [1_000_000])]) {
    const machine = new Machine(bench);
    await filledRoom(machine, messages);
    const send = ['send', '--to', 'a', '-m', 'Status', '-m', BODY];
    const { id } = JSON.parse(machine.ringi([...send, '--task', '--json']));
    const everyday: Record<string, string[]> = {
      send,
      inbox: [...AS_AGENT, 'inbox'],
      reply: [...AS_AGENT, 'reply', id, '-m', 'On it', '--state', 'working'],
      tasks: ['tasks'],
      where: ['where'],
      log: ['log'],
      read: ['read', id],
    };
    for (const [name, args] of Object.entries(everyday)) {
      const prepare = (): string[] => {
        if (name === 'inbox') machine.ringi(send);
        return args;
      };
      await machine.reportStart(`${name}, ${messages} messages`, prepare, 1.5);
    }
    const mib = Math.max(...Object.values(everyday).map((args) => machine.peak(args).mib));
    bench.report(`the most memory of these, ${messages} messages`, { value: mib, unit: 'MiB', atMost: 80 });
  }
}
