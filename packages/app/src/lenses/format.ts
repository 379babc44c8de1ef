import { LIMITS } from '@ringi/core';
import { quote, TypedJson } from '@ringi/core/internals';
import type { Block, Cell, Figure, LensContent, Series } from './lens.ts';

const MOST = { blocks: 30, columns: 20, rows: 500, items: 24, labels: 200, series: 8, label: 200, cell: 2000 };

const BLOCK_FIELDS = {
  text: ['text'],
  table: ['columns', 'rows'],
  figures: ['items'],
  chart: ['kind', 'labels', 'series', 'unit'],
  html: ['html'],
};
const BLOCK_TYPES = Object.keys(BLOCK_FIELDS) as Block['type'][];

/** The format in the fewest words, for error hints and for prompts. */
export const LENS_FORM: string = [
  '{"title":"…","blocks":[…]}, where a block is {"type":"text","text":"Markdown"},',
  '{"type":"table","columns":["…"],"rows":[["…"]]}, {"type":"figures","items":[{"label":"…","value":1}]},',
  '{"type":"chart","kind":"bar","labels":["…"],"series":[{"name":"…","values":[1]}]} or {"type":"html","html":"…"}',
].join(' ');

const json: TypedJson = new TypedJson('lens', `A lens is ${LENS_FORM}.`);

const isNumber = (value: unknown): value is number => Number.isFinite(value);

function text(value: unknown, where: string, most: number = LIMITS.boardValueBytes): string {
  if (typeof value !== 'string' && !isNumber(value)) json.fail(`${where} must be text`);
  if (String(value).length > most) json.fail(`${where} is longer than ${most} characters`, 'Shorten it.');
  return String(value);
}

const label = (value: unknown, where: string): string => text(value, where, MOST.label).trim();

function choice<const T extends string>(value: unknown, where: string, choices: readonly T[]): T {
  const word = typeof value === 'string' ? json.word(value, where) : undefined;
  return choices.find((each) => each === word) ?? json.fail(`${where} must be one of ${choices.join(', ')}`);
}

type Read<T> = (value: unknown, where: string) => T;

function list<T>(value: unknown, where: string, [least, most]: [number, number], read: Read<T>): T[] {
  if (!Array.isArray(value)) json.fail(`${where} must be a list`);
  if (value.length < least || value.length > most)
    json.fail(`${where} has ${value.length} items, and needs ${least === most ? most : `${least} to ${most}`}`);
  return value.map((item, index) => read(item, `${where}[${index}]`));
}

/** A field that is missing or null is left out of the result. */
function optional<K extends string, T>(fields: Map<string, unknown>, name: K, where: string, read: Read<T>) {
  const value = fields.get(name) ?? undefined;
  return (value === undefined ? {} : { [name]: read(value, `${where}.${name}`) }) as { [key in K]?: T };
}

const cell = (value: unknown, where: string): Cell =>
  value === null || typeof value === 'boolean' || isNumber(value) ? value : text(value, where, MOST.cell);

const point = (value: unknown, where: string): number | null =>
  value === null || isNumber(value) ? value : json.fail(`${where} must be a number without quotes, or null`);

function figure(item: unknown, where: string): Figure {
  const fields = json.members(item, where, ['label', 'value', 'unit', 'note', 'tone']);
  const value = fields.get('value');
  return {
    label: label(fields.get('label'), `${where}.label`),
    value: isNumber(value) ? value : label(value, `${where}.value`),
    ...optional(fields, 'unit', where, label),
    ...optional(fields, 'note', where, label),
    ...optional(fields, 'tone', where, (tone, at) => choice(tone, at, ['good', 'warn', 'bad'])),
  };
}

function series(item: unknown, where: string, length: number): Series {
  const fields = json.members(item, where, ['name', 'values']);
  return {
    name: label(fields.get('name'), `${where}.name`),
    values: list(fields.get('values'), `${where}.values`, [length, length], point),
  };
}

function block(value: unknown, where: string): Block {
  const type = choice(json.members(value, where).get('type'), `${where}.type`, BLOCK_TYPES);
  const fields = json.members(value, where, ['type', 'title', ...BLOCK_FIELDS[type]]);
  const field = (name: string): [value: unknown, where: string] => [fields.get(name), `${where}.${name}`];
  const title = optional(fields, 'title', where, label);
  switch (type) {
    case 'text':
      return { type, ...title, text: text(...field('text')) };
    case 'html':
      return { type, ...title, html: text(...field('html')) };
    case 'figures':
      return { type, ...title, items: list(...field('items'), [1, MOST.items], figure) };
    case 'table': {
      const columns = list(...field('columns'), [1, MOST.columns], label);
      const row: Read<Cell[]> = (cells, at) => list(cells, at, [columns.length, columns.length], cell);
      return { type, ...title, columns, rows: list(...field('rows'), [0, MOST.rows], row) };
    }
    case 'chart': {
      const labels = list(...field('labels'), [1, MOST.labels], label);
      return {
        type,
        ...title,
        kind: choice(fields.get('kind') ?? 'bar', `${where}.kind`, ['bar', 'line']),
        labels,
        series: list(...field('series'), [1, MOST.series], (item, at) => series(item, at, labels.length)),
        ...optional(fields, 'unit', where, label),
      };
    }
  }
}

/** Gives one spelling and order of fields, so that equal lenses are equal as JSON. */
export function parseLens(value: unknown): LensContent {
  const fields = json.members(value, 'the lens', ['title', 'blocks']);
  const title = label(fields.get('title'), 'title');
  if (!title) json.fail('title is empty');
  const lens = { title, blocks: list(fields.get('blocks'), 'blocks', [1, MOST.blocks], block) };
  if (Buffer.byteLength(JSON.stringify(lens)) > LIMITS.boardValueBytes)
    json.fail(`${quote(title)} is over the limit of 64 KiB`, 'Shorten it, or split it into several lenses.');
  return lens;
}
