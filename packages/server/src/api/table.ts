import type { Field, Operation } from '@ringi/app';
import { own } from '@ringi/core/internals';
import { badRequest } from '../http/errors.ts';

/** They choose whom a request acts as, and are no operation's input. */
const CALLER_PARAMETERS = ['hub', 'room', 'seat'];

/** The rest work on this machine's files and processes, or on a chat. */
export const isOffered = ({ access, local, startsAgents }: Operation): boolean =>
  !local && !startsAgents && (access === 'member' || access === 'operator');

/** Under `/v1`. A group's default operation also answers to the group's name. */
export function pathsOf({ name, groupDefault }: Operation): string[] {
  const path = `/${name.replace(' ', '/')}`;
  return groupDefault ? [path, `/${name.split(' ')[0]}`] : [path];
}

/** A value that does not fit its field is left as text, for `invoke` to refuse in its own words. */
function fieldValue(name: string, field: Field | undefined, typed: string[]): unknown {
  if (field?.type === 'repeated') return typed;
  if (field?.type === 'list') return typed.flatMap((items) => items.split(',')).filter((item) => item.trim());
  const [text = '', second] = typed;
  if (second !== undefined) throw badRequest(`${JSON.stringify(name)} is given twice.`, 'Give it once.');
  if (field?.type === 'integer' && /^\s*\d+\s*$/.test(text)) return Number(text);
  if (field?.type === 'boolean')
    return own({ '': true, true: true, 1: true, false: false, 0: false }, text.trim().toLowerCase()) ?? text;
  if (field?.type !== 'json') return text;
  try {
    return JSON.parse(text);
  } catch {
    throw badRequest(`"${name}" is not JSON.`, 'Text needs its own quotes.');
  }
}

export const inputOfQuery = ({ input }: Operation, query: Record<string, string[]>): Record<string, unknown> =>
  Object.fromEntries(
    Object.entries(query)
      .filter(([name]) => !CALLER_PARAMETERS.includes(name))
      .map(([name, typed]) => [name, fieldValue(name, own(input, name), typed)]),
  );
