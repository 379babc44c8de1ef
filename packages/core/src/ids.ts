import { RingiError } from './errors.ts';
import { LIMITS } from './limits.ts';

export const OPERATOR = 'operator';
export const EVERYONE = 'all';

const ID = /^[a-z0-9]+(?:[_-][a-z0-9]+)*$/;
const NAME = /^[a-z0-9]+(?:[._-][a-z0-9]+)*$/;

export const isId = (value: unknown): value is string =>
  typeof value === 'string' && value.length <= LIMITS.idLength && ID.test(value);

/** Rooms and hubs may also use dots. */
export const isName = (value: unknown): value is string =>
  typeof value === 'string' && value.length <= LIMITS.idLength && NAME.test(value);

/** ASCII only, so that no runtime's Unicode tables decide what an id is. */
export const tidy = (typed: string): string =>
  typed
    .replace(/^[ \t\r\n]+/, '')
    .replace(/(?<![ \t\r\n])[ \t\r\n]+$/, '')
    .replace(/[A-Z]/g, (letter) => letter.toLowerCase());

function badId(what: string, typed: string, separators: string): RingiError {
  return new RingiError('bad-id', `${JSON.stringify(typed.slice(0, 80))} is not a valid ${what}.`, {
    kind: 'usage',
    hint: `Use up to ${LIMITS.idLength} letters and digits, joined by ${separators}.`,
  });
}

/** An id as someone typed it. `what` names it in the error. */
export function toId(typed: string, what: string): string {
  if (isId(typed)) return typed;
  const id = tidy(String(typed));
  if (!isId(id)) throw badId(what, id, '"-" or "_"');
  return id;
}

export function toName(typed: string, what: string): string {
  const name = tidy(String(typed));
  if (!isName(name)) throw badId(what, name, '"-", "_" or "."');
  return name;
}

export function toAgentId(typed: string): string {
  const id = toId(typed, 'agent name');
  if (id === OPERATOR || id === EVERYONE) {
    throw new RingiError('reserved-id', `"${id}" is reserved.`, { kind: 'usage', hint: 'Choose another agent name.' });
  }
  return id;
}

/** `constructor` is a valid id, so a plain index would find it on every object. */
export const own = <T>(table: Readonly<Record<string, T>> | undefined, key: string): T | undefined =>
  table && Object.hasOwn(table, key) ? table[key] : undefined;

export const shortId = (id: string): string => id.slice(0, 8);
