import { expect, it } from 'vitest';
import { scratch } from '../support/cli.ts';
import { examplesIn, runScript } from '../support/docs.ts';
import { places } from './places.ts';
import { machineAt } from './team.ts';

const { 'git over HTTP': overHttp } = places();

/** Where the page's placeholders come from: what an earlier command printed. */
const PRINTED = {
  root: /--root (\S+)/,
  genesis: /--genesis (\S+)/,
  key: /room admit \S+ (\S+)/,
  hash: /^\d+ (\w{64})$/m,
};

it('the examples of machines.md and recovery.md run as they are printed, each on the machine that it names', async () => {
  const [place, fresh] = [await overHttp(), await overHttp()];
  const examples = ['docs/machines.md', 'docs/recovery.md'].flatMap(examplesIn);
  expect(examples.length).toBeGreaterThan(3);
  // One folder for all stands in for passing files around.
  const cwd = scratch();
  const [machines, values] = [{}, {}];
  for (const { script, shown } of examples) {
    const [, where] = /^# (.*)/.exec(script);
    const name = where.replace(/ (chat|machine).*/, '');
    machines[name] ??= machineAt(place);
    const { env } = where.includes('chat') ? machines[name].chat('chat') : machines[name];
    place.server.treat = () => (where.includes('offline') ? 'cut' : 'serve');
    if (where.includes('wipe')) await place.wipe();
    const filled = script
      .replaceAll('git@example.com:team/rooms.git', place.url)
      .replaceAll('git@example.com:team/rooms-2.git', fresh.url)
      .replace(/<(\w+)>/g, (_, placeholder) => values[placeholder]);
    expect(filled).not.toContain('example.com');
    const stdout = await runScript({ cwd, env }, filled);
    for (const [placeholder, pattern] of Object.entries(PRINTED)) values[placeholder] ??= pattern.exec(stdout)?.[1];
    for (const part of shown?.split('…') ?? []) expect(stdout, script).toContain(part.trim());
  }
});
