import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { localRoom } from './support/cli.ts';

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
