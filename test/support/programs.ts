import { spawnSync } from 'node:child_process';

/** For `describe.skipIf(!works(…))`. In CI a missing program is a failure. */
export function works(program: string, ...args: string[]): boolean {
  if (spawnSync(program, args).status === 0) return true;
  const command = [program, ...args].join(' ');
  if (process.env.CI) throw new Error(`\`${command}\` does not work here.`);
  console.warn(
    `Skipping the tests that need \`${command}\`. .ci/run shows where the servers and the browser come from.`,
  );
  return false;
}

/** A zombie is not. */
export const isRunning = (pid: number | string): boolean =>
  /^\s*[^Z\s]/.test(spawnSync('ps', ['-o', 'stat=', '-p', String(pid)], { encoding: 'utf8' }).stdout);
