import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { localRoom } from '../support/cli.ts';
import { until } from '../support/waiting.ts';

export const linesOf = (path) => (existsSync(path) ? readFileSync(path, 'utf8').split('\n').filter(Boolean) : []);

/** Starts a watcher, and resolves once it listens. `events(name)` are its JSON lines so far. */
export async function startWatcher(machine, seat, flags) {
  const watcher = machine.start(['--json', 'watch', seat, ...flags]);
  const events = (name) => {
    const lines = watcher.output().split('\n').slice(0, -1);
    return lines.map((line) => JSON.parse(line)).filter(({ event }) => event === name);
  };
  await until(() => events('listening').length > 0 || watcher.child.exitCode !== null);
  if (events('listening').length === 0) throw new Error(`The watcher of ${seat} ended: ${watcher.errors()}`);
  return { ...watcher, events };
}

/** The room `r` on the local hub, with chats for `chats`. Other seats join as they are watched. */
export async function watchedRoom(chats = []) {
  const room = await localRoom(chats);
  const { operator } = room;
  return {
    ...room,
    watch: (agent, exec, ...flags) => startWatcher(operator, `r/${agent}`, ['--join', '--exec', exec, ...flags]),
    tell: async (agent, text, ...flags) => (await operator.json(['send', '--to', agent, '-m', text, ...flags])).id,
    grant: async (budget) => (await operator.json(['grant', 'create', '-m', 'funds', '--budget', budget])).id,
    runs: async () => (await operator.json(['runs', '-n', '0'])).runs,
    lines: (file) => linesOf(join(operator.cwd, file)),
  };
}
