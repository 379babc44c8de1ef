import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { type Environment, HOST_CHAT_VARIABLES, shellWord } from '@ringi/app';
import { RingiError } from '@ringi/core';

export interface DemoLine {
  kind: 'heading' | 'command' | 'output';
  who?: string;
  text: string;
}

/** Shows a step, and gives back what it printed. */
export type Step = Generator<DemoLine, string>;

export const heading = (text: string): DemoLine => ({ kind: 'heading', text });

/** Runs real processes for the demo's cast, in a scratch folder with a home of its own. */
export class Stage {
  readonly folder: string;
  readonly #env: Environment;

  constructor(folder: string, env: Environment) {
    this.folder = folder;
    const chatIds = Object.fromEntries(HOST_CHAT_VARIABLES.map((name) => [name, undefined]));
    this.#env = { ...env, ...chatIds, RINGI_HOME: join(folder, 'home') };
  }

  /** `who` is `operator` or an agent, each in a folder of that name. */
  ringi(who: string, args: string[], options?: { exitCode?: number }): Step {
    return this.#run(who, ['ringi', ...args], [process.argv[1] ?? '', ...args], options);
  }

  node(who: string, args: string[], options?: { exitCode?: number }): Step {
    return this.#run(who, ['node', ...args], args, options);
  }

  *#run(who: string, shown: string[], args: string[], { exitCode = 0 } = {}): Step {
    const text = shown.map(shellWord).join(' ');
    yield { kind: 'command', who, text };
    const env = { ...this.#env, RINGI_SESSION: who === 'operator' ? undefined : who };
    const { status, stdout, stderr } = spawnSync(process.execPath, args, {
      cwd: join(this.folder, who),
      env,
      encoding: 'utf8',
    });
    const printed = `${stdout}${stderr}`.trimEnd();
    if (printed) yield { kind: 'output', who, text: printed };
    if (status === exitCode) return printed;
    throw new RingiError('demo-failed', `\`${text}\` exited with ${status}, not ${exitCode}.`, {
      hint: 'Its output is above. `ringi doctor` checks this machine.',
    });
  }
}
