// pnpm bench [suite…] [--quick]: runs the files of suites/, each of which exports `default async (bench) => void`.
import { readdirSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { Bench } from './bench.ts';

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
  const bench = new Bench(values.quick ?? false);
  try {
    const suite: { default(bench: Bench): Promise<void> } = await import(`./suites/${name}.ts`);
    await suite.default(bench);
  } finally {
    await bench.cleanUp();
  }
  missed.push(...bench.missed.map((what) => `${name}: ${what}`));
}
console.log(
  missed.length === 0 ? '\nEvery target is met.' : `\nMissed:\n${missed.map((what) => `- ${what}`).join('\n')}`,
);
