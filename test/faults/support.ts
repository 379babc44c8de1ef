import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { expect, onTestFinished } from 'vitest';

/** Mounts a small disk on `folder`, seen only by commands that run `through` it, until the test ends. */
export async function smallDisk(folder, size) {
  const script = 'mount -t tmpfs -o size="$1" tmpfs "$0" && echo mounted && cat';
  const holder = spawn('unshare', ['-rm', 'sh', '-c', script, folder, size], { stdio: ['pipe', 'pipe', 'inherit'] });
  onTestFinished(() => holder.stdin.end());
  await once(holder.stdout, 'data');
  const through = ['nsenter', `--target=${holder.pid}`, '--user', '--mount', '--preserve-credentials'];
  const shell = (line) => spawnSync(through[0], [...through.slice(1), 'sh', '-c', line, folder]).status;
  return {
    through,
    /** Takes all the space but `spare` KiB. */
    fill: (spare = 0) => shell(`cat /dev/zero >>"$0/ballast"; truncate -s -${spare}K "$0/ballast"`),
    free: () => shell('rm "$0/ballast"'),
    remount: (mode) => expect(shell(`mount -o remount,bind,${mode} "$0"`)).toBe(0),
  };
}

export const subjectsSeenBy = async (someone, options) =>
  (await someone.json(['log', '-n', '0'], options)).messages.map(({ subject }) => subject);

/** The command failed with a cause and a next step, and not with a stack trace. Returns the error. */
export function explained({ code, stderr }) {
  expect(code, stderr).toBeGreaterThan(0);
  expect(stderr).toMatch(/^\{"error":.*\}\n$/);
  const { error } = JSON.parse(stderr);
  expect(error.code, stderr).not.toBe('internal');
  expect(error.hint, stderr).not.toBe('');
  return error;
}
