import { expect, test } from 'vitest';
import { isRunning } from '../../../test/support/programs.ts';
import { runProcess, shellCommand } from '../src/turns/process.ts';

/** A zombie has ended; it only waits for a parent to collect it. */

test('the time limit ends a command', async () => {
  expect(await runProcess(shellCommand('sleep 600'), { seconds: 0.1 })).toMatchObject({ outcome: 'timeout' });
});

test('stopping ends the whole group, even a child that ignores the request', async () => {
  const stop = new AbortController();
  const command = shellCommand(`sh -c 'trap "" TERM; echo $$; sleep 600' & wait`);
  const result = await runProcess(command, { seconds: 100, stop: stop.signal, onLine: () => stop.abort() });
  expect(result.outcome).toBe('stopped');
  await expect.poll(() => isRunning(result.tail.trim())).toBe(false);
});

test('what a command leaves in the background ends with it', async () => {
  const result = await runProcess(shellCommand('sleep 600 & echo $!; exit 3'), { seconds: 100 });
  expect(result).toMatchObject({ outcome: 'failed', exitCode: 3 });
  await expect.poll(() => isRunning(result.tail.trim())).toBe(false);
});

test('endless output is held in bounded memory, and unread input is no error', async () => {
  const lines = [];
  const command = shellCommand('head -c 30000000 /dev/zero; printf "\\nlast"');
  const result = await runProcess(command, {
    seconds: 100,
    input: 'x'.repeat(1e6),
    onLine: (line) => lines.push(line.length),
  });
  expect(result.outcome).toBe('ok');
  expect(result.tail).toHaveLength(2000);
  expect(lines[0]).toBeLessThan(5e6);
  expect(lines[1]).toBe(4);
});

test('a command that cannot start is a failure that says why', async () => {
  const result = await runProcess(['/no/such/program'], { seconds: 100 });
  expect(result).toMatchObject({ outcome: 'failed', tail: expect.stringContaining('ENOENT') });
});
