import { parseArgs } from 'node:util';
import { type Field, usageError } from '@ringi/app';
import { flagName, flagsOf, GLOBAL_FIELDS, positionalsOf, TEXT_FIELDS, takesText } from './fields.ts';
import type { Command } from './parse.ts';
import { didYouMean } from './suggest.ts';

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

export function fillPositionals({ operation, input }: Command, values: string[]): void {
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

/** Returns the words that are left for the positionals. */
export function fillFlags(command: Command, args: string[]): string[] {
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
