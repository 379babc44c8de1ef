import { readFileSync, statSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { LIMITS, RingiError } from '@ringi/core';

const text = { type: 'string' } as const;
const flag = { type: 'boolean' } as const;
const OPTIONS = {
  message: { type: 'string', short: 'm', multiple: true },
  file: { type: 'string', short: 'F' },
  attach: { type: 'string', multiple: true },
  to: { type: 'string', multiple: true },
  seat: text,
  as: text,
  url: text,
  re: text,
  state: text,
  key: text,
  limit: text,
  max: text,
  uses: text,
  minutes: text,
  'if-version': text,
  task: flag,
  private: flag,
  plain: flag,
  peek: flag,
  json: flag,
  help: { type: 'boolean', short: 'h' },
} as const;

export type Flags = ReturnType<typeof parseArgs<{ options: typeof OPTIONS; allowPositionals: true }>>['values'];

export const usage = (message: string): RingiError =>
  new RingiError('usage', message, { kind: 'usage', hint: 'See `node ringi.js help`.' });

/** Not strict, because strict parsing refuses a value that starts with a dash, such as `-m "- item"`. */
export function parseCommandLine(args: string[]): { words: string[]; flags: Flags } {
  const { values, positionals, tokens } = parseArgs({ args, options: OPTIONS, strict: false, tokens: true });
  for (const token of tokens) {
    if (token.kind !== 'option') continue;
    if (!Object.hasOwn(OPTIONS, token.name)) throw usage(`There is no option ${token.rawName}.`);
    const takesValue = OPTIONS[token.name as keyof typeof OPTIONS].type === 'string';
    if (takesValue !== (token.value !== undefined))
      throw usage(`${token.rawName} ${takesValue ? 'needs a' : 'takes no'} value.`);
  }
  return { words: positionals, flags: values as Flags };
}

/** An option that is silently ignored could mislead, as `--private` on a board's value would. */
export function refuseOtherOptions(flags: Flags, command: string, form: string): void {
  const taken = ['--seat', '--json', ...(form.match(/(?<![\w-])--?[\w-]+/g) ?? [])];
  for (const name of Object.keys(flags) as (keyof typeof OPTIONS)[]) {
    const option = OPTIONS[name];
    const spelled = 'short' in option ? `-${option.short}` : `--${name}`;
    if (!taken.includes(spelled)) throw usage(`${command} takes no ${spelled}.`);
  }
}

export function count(flags: Flags, name: 'limit' | 'max' | 'uses' | 'minutes' | 'if-version'): number | undefined {
  const typed = flags[name]?.trim();
  if (typed !== undefined && !/^\d{1,6}$/.test(typed)) throw usage(`--${name} takes a whole number under a million.`);
  return typed === undefined ? undefined : Number(typed);
}

/** `-` is standard input. */
export function readBytes(path: string): Buffer {
  if (path !== '-' && statSync(path).size > LIMITS.attachmentBytes) throw usage(`${path} is over the limit of 64 MiB.`);
  return readFileSync(path === '-' ? 0 : path);
}

export function readText(path: string): string {
  const bytes = readBytes(path);
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw usage(`The text in ${path} is not UTF-8.`);
  }
}

export function parseValue(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    throw usage(`That value is not JSON. Text needs its own quotes: '"text"'.`);
  }
}
