import { type Environment, errorJson, type Result } from '@ringi/app';
import { describeAlarm, neutralise } from '@ringi/core';
import type { Subject } from '../everyday-commands.ts';
import type { Command } from '../parse.ts';
import { type Renderer, type Style, styleFor } from '../render/style.ts';
import { Output } from './output.ts';
import { Progress } from './progress.ts';

/** Results go to stdout; remarks, progress and errors to stderr. */
export class Printer {
  readonly stdout: Output = new Output(1);
  readonly stderr: Output = new Output(2);
  readonly progress: Progress = new Progress(this.stderr);
  readonly #env: Environment;
  readonly #remarked = new Set<string>();
  json: boolean;

  constructor(env: Environment, json: boolean) {
    this.#env = env;
    this.json = json;
  }

  /** Returns the function that prints each of a command's results. */
  async forCommand(
    { operation, asAgent, input }: Command,
    subjects: readonly Subject[],
  ): Promise<(result: Result) => void> {
    const subject = subjects.find(({ operations }) => operations.includes(operation));
    const render: Renderer | undefined = this.json ? undefined : (await subject?.text())?.renderers[operation.name];
    const style = render && styleFor(this.stdout, this.#env, asAgent || operation.access === 'chat', input);
    return (result): void => {
      this.progress.clear();
      const text = render && style ? render(result as never, style) : JSON.stringify(result);
      if (typeof text !== 'string') this.stdout.write(text);
      else if (text !== '') this.stdout.write(`${text}\n`);
      if (!this.json) this.#remark(result);
    };
  }

  error(error: unknown): void {
    this.progress.clear();
    const json = errorJson(error);
    const { message, hint } = json.error;
    const { red, dim } = this.#errorStyle();
    if (this.#env.RINGI_DEBUG) console.error(error);
    this.stderr.write(
      this.json
        ? `${JSON.stringify(json)}\n`
        : `${red('ringi:')} ${neutralise(message)}\n${hint && `${dim(neutralise(hint))}\n`}`,
    );
  }

  #errorStyle(): Style {
    return styleFor(this.stderr, this.#env, false, {});
  }

  #remark({ stale, notes = [], alarms = [] }: Result): void {
    if (!stale && notes.length + alarms.length === 0) return;
    const { red, yellow } = this.#errorStyle();
    const standing = [
      ...(stale ? [yellow('Stale: the store cannot be reached, so this is what this machine last knew.')] : []),
      ...alarms.map(describeAlarm).map(({ message, hint }) => `${red('ALARM:')} ${neutralise(message)}. ${hint}`),
    ].filter((line) => !this.#remarked.has(line));
    for (const line of standing) this.#remarked.add(line);
    for (const line of [...standing, ...notes.map((note) => yellow(neutralise(note)))]) this.stderr.write(`${line}\n`);
  }
}
