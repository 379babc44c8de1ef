import { rmSync } from 'node:fs';
import { dirname } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { machine } from './support/cli.ts';

test('with --json the demo prints one value, which names the home that it kept', async () => {
  const { lines, home } = JSON.parse(await machine().text(['demo', '--keep', '--json']));
  onTestFinished(() => rmSync(dirname(home), { recursive: true }));
  expect(lines.map(({ text }) => text).join('\n')).toMatch(/OK: \d+ entries/);
  const { rooms } = await machine().json(['room', 'list'], { env: { RINGI_HOME: home } });
  expect(rooms.length).toBeGreaterThan(0);
});
