import { type Operation, usageError } from '@ringi/app';
import type { RingiError } from '@ringi/core';
import { fillFlags, fillPositionals } from './arguments.ts';
import { flagName, flagsOf } from './fields.ts';
import { didYouMean } from './suggest.ts';

export interface Command {
  operation: Operation;
  /** Typed with `agent` before it. */
  asAgent: boolean;
  input: Record<string, unknown>;
  globals: { json?: boolean; session?: string; hub?: string; room?: string; help?: boolean };
  text: { message?: string[]; file?: string };
}

export const findOperation = (
  operations: readonly Operation[],
  [first, second]: readonly string[],
): Operation | undefined =>
  operations.find(({ name }) => name === `${first} ${second}`) ??
  operations.find(({ name }) => name === first) ??
  (second === undefined
    ? operations.find(({ name, groupDefault }) => groupDefault && name.startsWith(`${first} `))
    : undefined);

export function unknownCommand(operations: readonly Operation[], words: readonly string[]): RingiError {
  const names = operations.map(({ name }) => name);
  const group = names.filter((name) => name.startsWith(`${words[0]} `));
  const typed = words.slice(0, group.length > 0 ? 2 : 1).join(' ');
  const guess =
    didYouMean(typed, group.length > 0 ? group : [...names, ...names.map((name) => name.split(' ')[0] ?? name)]) ??
    didYouMean(words.join(' '), names) ??
    names.find((name) => name.endsWith(` ${typed}`));
  const choices = group.length > 0 ? `Choose from: ${group.join(', ')}.` : 'See `ringi help`.';
  return usageError(
    `There is no command ${JSON.stringify(typed.slice(0, 80))}.`,
    guess && (group.length === 0 || words.length > 1) ? `Did you mean \`${guess}\`?` : choices,
  );
}

/** The places of the words that name the command. Global flags may come before and between them. */
function leadingWords(args: readonly string[]): number[] {
  const places: number[] = [];
  for (let index = 0; index < args.length && places.length < 3; index++) {
    const arg = args[index] ?? '';
    if (/^--(session|hub|room)$/.test(arg)) index++;
    else if (!arg.startsWith('-')) places.push(index);
    else if (!/^(--json|--help|-h|--(session|hub|room)=.*)$/s.test(arg)) break;
  }
  return places;
}

function settleGlobals({ globals, operation, input }: Command): void {
  if (globals.json && operation.input.format?.choices?.includes('json') && input.format !== 'jsonl')
    input.format = 'json';
  if (globals.session?.trim() === '') throw usageError('--session is empty.', 'Give the handle that `join` printed.');
  // The form in which rooms are shown.
  const [, hub, room] = /^([^:]+):(.+)$/.exec(globals.room ?? '') ?? [];
  if (hub && globals.hub === undefined) Object.assign(globals, { hub, room });
}

function nameIn(args: readonly string[]): { places: number[]; asAgent: boolean; words: string[] } {
  const places = leadingWords(args);
  const asAgent = args[places[0] ?? -1] === 'agent';
  return { places, asAgent, words: places.slice(asAgent ? 1 : 0).map((place) => args[place] ?? '') };
}

/** Whether a part of the table is enough to parse this command line. */
export const isAmong = (operations: readonly Operation[], args: readonly string[]): boolean =>
  !args.some((arg) => /^(--help|-[a-z]*h)/.test(arg)) && findOperation(operations, nameIn(args).words) !== undefined;

export function parseCommand(operations: readonly Operation[], args: readonly string[]): Command {
  const { places, asAgent, words } = nameIn(args);
  const asksVersion = words.length === 0 && args.some((arg) => arg === '--version' || arg === '-v');
  if (asksVersion) return parseCommand(operations, ['version', ...args.filter((arg) => arg === '--json')]);
  const operation = findOperation(operations, words.length === 0 ? ['help'] : words);
  const isGroupHelp =
    words.length === 1 &&
    (args.includes('--help') || args.includes('-h')) &&
    operations.some(({ name }) => name.startsWith(`${words[0]} `));
  if (isGroupHelp) return parseCommand(operations, ['help', ...words]);
  if (!operation) throw unknownCommand(operations, words);
  const used = new Set(places.slice(0, Number(asAgent) + (operation.name === `${words[0]} ${words[1]}` ? 2 : 1)));
  const command: Command = { operation, asAgent, input: {}, globals: {}, text: {} };
  const positionals = fillFlags(
    command,
    args.filter((_, index) => !used.has(index)),
  );
  if (command.globals.help)
    return parseCommand(operations, [
      ...(asAgent ? ['agent'] : []),
      'help',
      ...(words.length === 0 ? [] : operation.name.split(' ')),
    ]);
  settleGlobals(command);
  fillPositionals(command, positionals);
  const missing = flagsOf(operation).find(([key, field]) => field.required && command.input[key] === undefined);
  if (missing)
    throw usageError(`${operation.name} needs --${flagName(missing[0])}.`, `See \`ringi help ${operation.name}\`.`);
  return command;
}
