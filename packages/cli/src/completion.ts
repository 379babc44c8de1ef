import { basename } from 'node:path';
import type { Context } from '@ringi/app';
import { OPERATIONS } from './commands.ts';
import { flagName, flagsOf, GLOBAL_FIELDS } from './fields.ts';
import { findOperation } from './parse.ts';

const BASH = `_ringi() { local IFS=$'\\n'; COMPREPLY=($(ringi completion --line="\${COMP_LINE:0:COMP_POINT}" 2>/dev/null)); }
complete -o default -F _ringi ringi`;

const SCRIPTS: Record<string, string> = {
  bash: BASH,
  zsh: `autoload -U +X bashcompinit && bashcompinit\n${BASH}`,
  fish: "complete -c ringi -a '(ringi completion --line=(commandline -cp) 2>/dev/null)'",
};

function candidates(before: string[], partial: string): readonly string[] {
  const asAgent = before[0] === 'agent';
  const words = before.slice(asAgent ? 1 : 0);
  const operations = OPERATIONS.filter(({ access }) => !asAgent || access !== 'operator');
  const operation = findOperation(
    operations,
    words.filter((word) => !word.startsWith('-')),
  );
  const flags = [...(operation ? flagsOf(operation) : []), ...Object.entries(GLOBAL_FIELDS)];
  if (partial.startsWith('-')) return flags.map(([key]) => `--${flagName(key)}`);
  const awaited = flags.find(([key]) => words.at(-1) === `--${flagName(key)}`)?.[1];
  if (awaited && 'choices' in awaited && awaited.choices) return awaited.choices;
  const typed = words[0] === 'help' ? words.slice(1) : words;
  const names = operations
    .map(({ name }) => name.split(' '))
    .filter((name) => typed.every((word, index) => name[index] === word));
  return [...(before.length === 0 ? ['agent'] : []), ...names.flatMap((name) => name[typed.length] ?? [])];
}

export function completion(
  { terminal }: Context,
  { shell, line }: { shell?: string; line?: string },
): { text: string } {
  if (line === undefined) return { text: SCRIPTS[shell ?? basename(terminal.env.SHELL ?? '')] ?? BASH };
  const [, ...words] = line.trimStart().split(/\s+/);
  const partial = words.pop() ?? '';
  return { text: [...new Set(candidates(words, partial))].filter((word) => word.startsWith(partial)).join('\n') };
}
