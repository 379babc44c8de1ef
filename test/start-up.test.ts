import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, it } from 'vitest';
import { OPERATIONS } from '../packages/cli/src/commands.ts';
import { EVERYDAY_SUBJECTS, operationsOf } from '../packages/cli/src/everyday-commands.ts';
import { BIN, localRoom, machine } from './support/cli.ts';

const PROBE = `const fs = require('fs');
const chunks = [];
const read = fs.readFileSync;
fs.readFileSync = (path, ...rest) => (/dist.chunks.+\\.cjs$/.test(path) && chunks.push(path), read(path, ...rest));
process.on('exit', () => fs.writeFileSync('loaded.json', JSON.stringify({ chunks, builtins: process.moduleLoadList })));`;

it.each([
  [['send', '-m', 'x'], []],
  [['tasks'], ['crypto']],
  [['where'], ['crypto']],
])('loads little for %j on a local hub', async (args, alsoUnneeded) => {
  const { operator } = await localRoom();
  writeFileSync(join(operator.cwd, 'probe.cjs'), PROBE);
  await operator.text(args, { env: { NODE_OPTIONS: '-r ./probe.cjs' } });
  const { chunks, builtins } = JSON.parse(readFileSync(join(operator.cwd, 'loaded.json'), 'utf8'));
  const unneeded = ['net', 'tty', 'child_process', 'http', 'zlib', 'os', ...alsoUnneeded];
  expect(unneeded.filter((name) => builtins.includes(`NativeModule ${name}`))).toEqual([]);
  expect(chunks.length).toBeGreaterThan(1);
  expect(chunks.filter((path) => path.includes('lazy-'))).toEqual([]);
  expect(chunks.reduce((sum, path) => sum + statSync(path).size, 0)).toBeLessThan(300_000);
});

it('finds the same command in the everyday part of the table as in the whole', () => {
  const everyday = operationsOf(EVERYDAY_SUBJECTS);
  const firstWords = new Set(everyday.map(({ name }) => name.split(' ')[0]));
  expect(OPERATIONS.filter(({ name }) => firstWords.has(name.split(' ')[0]))).toEqual(everyday);
});

it('runs when its compiled code cannot be read', () => {
  const { folder, env } = machine();
  for (const name of ['ringi.cjs', 'chunks']) cpSync(join(dirname(BIN), name), join(folder, name), { recursive: true });
  const help = () => execFileSync(process.execPath, [join(folder, 'ringi.cjs'), 'help'], { env, encoding: 'utf8' });
  const printed = help();
  const compiled = readdirSync(join(folder, 'compiled'), { recursive: true }).filter((path) => path.endsWith('.bin'));
  expect(compiled).not.toEqual([]);
  // Permissions would not stop root.
  for (const path of compiled) {
    rmSync(join(folder, 'compiled', path));
    mkdirSync(join(folder, 'compiled', path));
  }
  expect(help()).toBe(printed);
});
