import { type AST, getStaticTOMLValue, ParseError, parseTOML } from 'toml-eslint-parser';
import type { Format, Setting } from './setting.ts';
import { lineEnding, Unreadable } from './source.ts';

function parse(text: string): AST.TOMLProgram {
  try {
    return parseTOML(text.replace(/^\uFEFF/, ' '), { tomlVersion: '1.1' });
  } catch (error) {
    throw error instanceof ParseError ? new Unreadable(`line ${error.lineNumber}: ${error.message}`) : error;
  }
}

function valueAt(text: string, path: string[]): unknown {
  const step = (table: unknown, key: string): unknown => (table as Record<string, unknown> | undefined)?.[key];
  return path.reduce(step, getStaticTOMLValue(parse(text)));
}

const has = (text: string, { path }: Setting): boolean => valueAt(text, path) !== undefined;

const isEmpty = (text: string): boolean => text === '' || text === '\uFEFF';

// Our values are strings and lists of strings, which JSON and TOML spell alike.
const literal = (value: unknown): string =>
  Array.isArray(value) ? `[${value.map(literal).join(', ')}]` : JSON.stringify(value);

function add(text: string, { path, value }: Setting): string {
  const eol = lineEnding(text);
  const lines = Object.entries(value as object).map(([key, item]) => `${key} = ${literal(item)}`);
  const table = [`[${path.join('.')}]`, ...lines].join(eol);
  const body = text.endsWith(eol) ? text.slice(0, -eol.length) : text;
  const result = isEmpty(text) ? text + table + eol : body + eol + eol + table + text.slice(body.length);
  try {
    parse(result);
  } catch {
    throw new Unreadable(`"${path[0]}" is written inline, so it cannot be extended; write [${path[0]}.<name>] tables`);
  }
  return result;
}

/** Also takes the tables that the host has put under ours, which it would refuse to load on their own. */
function remove(text: string, { path }: Setting): string {
  const ours = parse(text).body[0].body.filter(
    (node) => node.type === 'TOMLTable' && path.every((key, depth) => node.resolvedKey[depth] === key),
  );
  return ours.reduceRight((rest, { range: [from, to] }) => {
    const [head, tail] = [rest.slice(0, from), rest.slice(to)];
    return isEmpty(head) ? head + tail.replace(/^\r?\n/, '') : head.replace(/(\r?\n){1,2}$/, '') + tail;
  }, text);
}

export const tomlFormat: Format = { seed: (text) => text, valueAt, has, add, remove };
