import { readUserText, type Terminal, usageError } from '@ringi/app';
import { LIMITS } from '@ringi/core';
import { splitSubject } from '@ringi/core/internals';
import type { Command } from './parse.ts';

/** Turns `-m` and `-F` into the operation's text fields. */
export async function textInput(
  { operation, text: { message = [], file } }: Command,
  terminal: Terminal,
): Promise<Record<string, string>> {
  const fields = Object.entries(operation.input);
  const [textKey, textField] = fields.find(([, { type }]) => type === 'text') ?? [];
  const [bodyKey] = fields.find(([, { type }]) => type === 'body') ?? [];
  if (!textKey || (message.length === 0 && file === undefined)) {
    if (textField?.required) throw usageError(`${operation.name} needs text.`, 'Give it with -m "…", or -F <file>.');
    return {};
  }
  const read =
    file === undefined
      ? []
      : [await readUserText(terminal, file, LIMITS.textBytes, 'Send it as a file with --attach.')];
  const [first = '', ...rest] = [...message, ...read];
  if (!bodyKey) return { [textKey]: [first, ...rest].join('\n\n').trimEnd() };
  const [subject, body] = message.length === 0 ? splitSubject(first) : [first, rest.join('\n\n')];
  return { [textKey]: subject, [bodyKey]: body };
}
