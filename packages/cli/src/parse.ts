import { parseArgs } from 'node:util';
import { type Field, type Fields, type Operation, usageError } from '@ringi/app';
import type { RingiError } from '@ringi/core';
import { didYouMean } from './suggest.ts';

export const GLOBAL_FIELDS = {
  json: { type: 'boolean', summary: 'Print JSON' },
  session: { type: 'string', summary: "This chat's handle; else $RINGI_SESSION, else its host's chat id" },
  hub: { type: 'string', summary: 'Act in this hub, not the current one' },
  room: { type: 'string', summary: 'Act in this room, not the current one' },
  help: { type: 'boolean', short: 'h', summary: 'Explain the command' },
} as const satisfies Fields;

/** They stand in for an operation's `text` and `body` fields. */
export const TEXT_FIELDS = {
  message: { type: 'repeated', short: 'm', summary: 'Text; repeat it for more paragraphs' },
  file: { type: 'string', short: 'F', summary: 'Read text from a file, or from stdin with -' },
} as const satisfies Fields;

export interface Command {
  operation: Operation;
  /** Typed with `agent` before it. */
  asAgent: boolean;
  input: Record<string, unknown>;
  globals: { json?: boolean; session?: string; hub?: string; room?: string; help?: boolean };
  text: { message?: string[]; file?: string };
}

export const flagName = (key: string): string => key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
export const isText = ({ type }: Field): boolean => type === 'text' || type === 'body';

/** The fields that are typed as `--flags`. */
export const flagsOf = ({ input }: Operation): [string, Field][] =>
  Object.entries(input).filter(([, field]) => !field.positional && !isText(field) && field.only !== 'remote');

export const positionalsOf = ({ input }: Operation): [string, Field][] =>
  Object.entries(input).filter(([, field]) => field.positional);

export const takesText = ({ input }: Operation): boolean => Object.values(input).some(isText);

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

function convert(field: Field, label: string, typed: string, before: unknown): unknown {
  const earlier = (before as string[] | undefined) ?? [];
  if (field.type === 'repeated') return [...earlier, typed];
  if (field.type === 'list') {
    const items = typed
      .split(',')
      .map((item) => item.trim())
      .filter(Boolean);
    if (items.length === 0) throw usageError(`${label} is empty.`, 'Give it a value, or leave it out.');
    return [...earlier, ...items];
  }
  if (field.items && before !== undefined) return `${before},${typed}`;
  if (before !== undefined) throw usageError(`${label} is given twice.`, 'Give it once.');
  if (field.choices && !field.choices.includes(typed.trim().toLowerCase())) {
    const guess = didYouMean(typed, field.choices);
    throw usageError(
      `${label} is one of ${field.choices.join(', ')}, not ${JSON.stringify(typed.slice(0, 40))}.`,
      guess ? `Did you mean ${guess}?` : 'Choose one of those.',
    );
  }
  if (field.type === 'integer') {
    if (/^\s*\d{1,15}\s*$/.test(typed)) return Number(typed);
    throw usageError(
      `${label} takes a whole number, not ${JSON.stringify(typed.slice(0, 40))}.`,
      'Write it with digits alone.',
    );
  }
  if (field.type !== 'json') return typed;
  try {
    return JSON.parse(typed);
  } catch {
    throw usageError(`${label} is not valid JSON.`, `Quote it for the shell: '{"a": 1}', or '"text"' for a string.`);
  }
}

function fillPositionals({ operation, input }: Command, values: string[]): void {
  const hint = `See \`ringi help ${operation.name}\`.`;
  for (const [key, field] of positionalsOf(operation)) {
    const taken = values.splice(0, field.type === 'list' || field.type === 'repeated' ? values.length : 1);
    if (taken.length === 0 && field.required)
      throw usageError(`${operation.name} needs ${field.choices?.join(' or ') ?? `<${flagName(key)}>`}.`, hint);
    for (const value of taken) input[key] = convert(field, `<${flagName(key)}>`, value, input[key]);
  }
  if (values[0] === undefined) return;
  throw usageError(
    `${operation.name} does not expect ${JSON.stringify(values[0].slice(0, 40))}.`,
    takesText(operation) ? 'Pass text with -m "…", in quotes.' : hint,
  );
}

function fillFlags(command: Command, args: string[]): string[] {
  const { operation } = command;
  const [name, hint] =
    operation.name === 'help'
      ? ['ringi', 'See `ringi help`.']
      : [operation.name, `See \`ringi help ${operation.name}\`.`];
  const flags = new Map<string, { key: string; field: Field; into: Record<string, unknown> }>();
  const offer = (fields: [string, Field][], into: Record<string, unknown>): void => {
    for (const [key, field] of fields) flags.set(flagName(key), { key, field, into });
  };
  offer(Object.entries(GLOBAL_FIELDS), command.globals);
  if (takesText(operation)) offer(Object.entries(TEXT_FIELDS), command.text);
  offer(flagsOf(operation), command.input);
  const optionOf = ({ type, optionalValue, short }: Field) =>
    ({ type: type === 'boolean' || optionalValue ? 'boolean' : 'string', ...(short && { short }) }) as const;
  const options = Object.fromEntries([...flags].map(([name, { field }]) => [name, optionOf(field)]));
  const isFlag = (word: string): boolean =>
    [...flags].some(([long, { field }]) => word === `--${long}` || (field.short && word === `-${field.short}`));
  // Not strict, which would refuse a value that starts with a dash.
  const { tokens } = parseArgs({ args, options, strict: false, tokens: true });

  const positionals = new Map<number, string>();
  const open: [index: number, key: string][] = [];
  for (const token of tokens) {
    const typed = args[token.index] ?? '';
    if (token.kind === 'positional' || /^-\d/.test(typed)) positionals.set(token.index, typed);
    if (token.kind !== 'option' || /^-\d/.test(typed)) continue;
    const flag = flags.get(token.name);
    if (!flag) {
      const guess = didYouMean(token.name, [...flags.keys()]);
      throw usageError(
        `${name} has no option ${token.rawName.slice(0, 40)}.`,
        guess ? `Did you mean --${guess}?` : hint,
      );
    }
    const { key, field, into } = flag;
    // `--key $UNSET --private` must not send in the clear. Only text may look like a flag.
    const forgotten =
      token.value === undefined || (!token.inlineValue && field !== TEXT_FIELDS.message && isFlag(token.value));
    if (field.type === 'boolean' ? token.value !== undefined : forgotten && !field.optionalValue)
      throw usageError(`${token.rawName} ${field.type === 'boolean' ? 'takes no' : 'needs a'} value.`, hint);
    if (field.optionalValue && token.value === undefined) open.push([token.index + 1, key]);
    into[key] = field.type === 'boolean' ? true : convert(field, token.rawName, token.value ?? '', into[key]);
  }
  // An optional value is the next word, if the command's own positionals can spare it.
  for (const [index, key] of open) {
    if (!positionals.has(index) || positionals.size <= positionalsOf(operation).length) continue;
    command.input[key] = positionals.get(index);
    positionals.delete(index);
  }
  return [...positionals.values()];
}

function settleGlobals({ globals, operation, input }: Command): void {
  if (globals.json && operation.input.format?.choices?.includes('json') && input.format !== 'jsonl')
    input.format = 'json';
  if (globals.session?.trim() === '') throw usageError('--session is empty.', 'Give the handle that `join` printed.');
  // The form in which rooms are shown.
  const [, hub, room] = /^([^:]+):(.+)$/.exec(globals.room ?? '') ?? [];
  if (hub && globals.hub === undefined) Object.assign(globals, { hub, room });
}

export function parseCommand(operations: readonly Operation[], args: readonly string[]): Command {
  const places = leadingWords(args);
  const asAgent = args[places[0] ?? -1] === 'agent';
  const words = places.slice(asAgent ? 1 : 0).map((place) => args[place] ?? '');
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
