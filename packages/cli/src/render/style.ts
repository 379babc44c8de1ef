import type { Environment } from '@ringi/app';
import type { Output } from '../terminal/output.ts';

type Paint = (text: string) => string;

export interface Style {
  bold: Paint;
  dim: Paint;
  red: Paint;
  green: Paint;
  yellow: Paint;
  cyan: Paint;
  /** A model is reading, so others' words must be framed. */
  agent: boolean;
  /** How the reader calls ringi: `ringi` or `ringi agent`. */
  command: string;
  terminal: boolean;
  width: number;
  /** What the command was given. */
  input: Record<string, unknown>;
}

/** Whatever others wrote goes through `neutralise`, `oneLine` or `quoted`. Text gets a final newline; bytes do not. */
export type Renderer = (result: never, style: Style) => string | Uint8Array;
export type Renderers = Record<string, Renderer>;

export function styleFor(output: Output, env: Environment, agent: boolean, input: Style['input']): Style {
  const terminal = output.isTerminal;
  const coloured = terminal && !env.NO_COLOR && env.TERM !== 'dumb';
  const paint =
    (on: number, off: number): Paint =>
    (text) =>
      coloured && text ? `\x1b[${on}m${text}\x1b[${off}m` : text;
  const paints = {
    bold: paint(1, 22),
    dim: paint(2, 22),
    red: paint(31, 39),
    green: paint(32, 39),
    yellow: paint(33, 39),
    cyan: paint(36, 39),
  };
  return { ...paints, agent, command: agent ? 'ringi agent' : 'ringi', terminal, width: output.columns, input };
}

// biome-ignore lint/suspicious/noControlCharactersInRegex: our own colour codes
const widthOf = (cell: string): number => cell.replace(/\x1b\[\d+m/g, '').length;

/** Aligns rows. Put free text in the last column; a column that is empty throughout is left out. */
export function columns(rows: readonly (readonly string[])[], indent = ''): string {
  const widths: number[] = [];
  for (const row of rows)
    for (const [index, cell] of row.entries()) widths[index] = Math.max(widths[index] ?? 0, widthOf(cell));
  const pad = (cell: string, index: number): string[] =>
    widths[index] ? [cell + ' '.repeat(widths[index] - widthOf(cell))] : [];
  return rows.map((row) => indent + row.flatMap(pad).join('  ').trimEnd()).join('\n');
}

export const count = (amount: number, noun: string, plural = `${noun}s`): string =>
  `${amount} ${amount === 1 ? noun : plural}`;

export const paragraphs = (...parts: (string | false | null | undefined)[]): string =>
  parts.filter(Boolean).join('\n\n');
export const lines = (...parts: (string | false | null | undefined)[]): string => parts.filter(Boolean).join('\n');

const SPANS: [seconds: number, unit: string][] = [
  [86_400, 'd'],
  [3600, 'h'],
  [60, 'm'],
  [1, 's'],
];

/** Such as `5m ago` or `in 2h`. */
export function ago(time: string): string {
  const seconds = (Date.now() - Date.parse(time)) / 1000;
  const [size, unit] = SPANS.find(([span]) => Math.abs(seconds) >= span) ?? [];
  if (!size || Math.abs(seconds) < 5) return 'just now';
  return seconds > 0 ? `${Math.floor(seconds / size)}${unit} ago` : `in ${Math.round(-seconds / size)}${unit}`;
}

export function size(bytes: number): string {
  if (bytes < 1024) return `${bytes} B`;
  return bytes < 1024 ** 2 ? `${(bytes / 1024).toFixed(1)} KiB` : `${(bytes / 1024 ** 2).toFixed(1)} MiB`;
}

/** Ends a list that `-n` cut short. */
export const moreAfter = (next: unknown, { dim }: Style): string | false =>
  next !== undefined && dim(`There are more: add --after ${typeof next === 'number' ? next : '<the last key>'}.`);
