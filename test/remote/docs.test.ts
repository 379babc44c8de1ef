import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, it } from 'vitest';
import { BIN, REPOSITORY, scratch } from '../support/cli.ts';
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

it('the examples of machines.md run as they are printed, each on the machine that it names', async () => {
  const [place, fresh] = [await overHttp(), await overHttp()];
  const page = readFileSync(join(REPOSITORY, 'docs/machines.md'), 'utf8')
    .replaceAll('git@example.com:team/rooms.git', place.url)
    .replaceAll('git@example.com:team/rooms-2.git', fresh.url);
  expect(page).not.toContain('example.com');
  const examples = [...page.matchAll(/```sh\n# (.*?)\n(.*?)```\n(?:\n```text\n(.*?)\n```)?/gs)];
  expect(examples).toHaveLength(page.split('```sh').length - 1);
  // One folder for all stands in for passing files around.
  const cwd = scratch();
  const [machines, values] = [{}, {}];
  for (const [, where, script, shown] of examples) {
    const name = where.replace(/ (chat|machine).*/, '');
    machines[name] ??= machineAt(place);
    const { env } = where.includes('chat') ? machines[name].chat('chat') : machines[name];
    place.server.treat = () => (where.includes('offline') ? 'cut' : 'serve');
    if (where.includes('wipe')) await place.wipe();
    const filled = script.replace(/<(\w+)>/g, (_, placeholder) => values[placeholder]);
    const { stdout } = await promisify(execFile)('bash', ['-ec', `ringi() { node "$BIN" "$@"; }\n${filled}`], {
      cwd,
      env: { ...env, BIN },
    });
    for (const [placeholder, pattern] of Object.entries(PRINTED)) values[placeholder] ??= pattern.exec(stdout)?.[1];
    for (const part of shown?.split('…') ?? []) expect(stdout, script).toContain(part.trim());
  }
});
