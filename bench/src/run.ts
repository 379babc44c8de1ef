// pnpm bench [suite…] [--quick]: runs the files of suites/, each of which exports `default async (bench) => void`.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import { parseArgs } from 'node:util';

const { values, positionals } = parseArgs({ options: { quick: { type: 'boolean' } }, allowPositionals: true });
const suites = readdirSync(new URL('suites', import.meta.url)).map((file) => file.replace(/\.ts$/, ''));
const unknown = positionals.find((name) => !suites.includes(name));
if (unknown) {
  console.error(`There is no suite ${unknown}. Suites: ${suites.join(', ')}.`);
  process.exit(2);
}

console.log(`Node ${process.version}, ${availableParallelism()} cores, ${cpus()[0]?.model}`);
const missed: string[] = [];
for (const name of positionals.length > 0 ? positionals : suites) {
  console.log(`\n## ${name}`);
  // A process each, so that none inherits the heap of another.
  const suite = fork(new URL('run-suite.ts', import.meta.url), [name, ...(values.quick ? ['--quick'] : [])]);
  suite.on('message', (what) => typeof what === 'string' && missed.push(`${name}: ${what}`));
  const [code] = await once(suite, 'close');
  if (code === 0) continue;
  missed.push(`${name}: the suite failed`);
  process.exitCode = 1;
}
console.log(
  missed.length === 0 ? '\nEvery target is met.' : `\nMissed:\n${missed.map((what) => `- ${what}`).join('\n')}`,
);
