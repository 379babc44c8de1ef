import { fork } from 'node:child_process';
import { once } from 'node:events';
import { createRequire } from 'node:module';
import { extname } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Recipe } from '../place.ts';
import type { Attempt } from './support.ts';

export interface Racer {
  attempt(slot: number, text: string): Promise<Attempt>;
  kill(): Promise<void>;
}

/** Starts a process with its own handle, which appends when told to. */
export function startRacer(recipe: Recipe): Racer {
  const loader = pathToFileURL(createRequire(import.meta.url).resolve('tsx'));
  // The child must resolve packages as the test does.
  const conditions = process.execArgv.filter(
    (arg, index, all) => arg.startsWith('--conditions') || all[index - 1] === '--conditions',
  );
  const child = fork(new URL(`./racer${extname(import.meta.url)}`, import.meta.url), [JSON.stringify(recipe)], {
    execArgv: [...conditions, '--import', loader.href],
    stdio: ['ignore', 'inherit', 'inherit', 'ipc'],
  });
  const exited = once(child, 'exit');
  const reply = async () => {
    const [message] = await Promise.race([once(child, 'message'), exited.then(() => [])]);
    if (message === undefined) throw new Error('A racing process ended early. Its error is printed above.');
    return message;
  };
  const ready = reply();
  ready.catch(() => {});
  return {
    async attempt(slot, text) {
      await ready;
      child.send({ slot, text });
      return reply();
    },
    async kill() {
      child.kill('SIGKILL');
      await exited;
    },
  };
}
