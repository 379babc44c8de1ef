import type { Block, Cell, Lens } from '@ringi/app/lens';
import { neutralise } from '@ringi/core';
import { oneLine, quoted } from '@ringi/core/internals';
import { inline } from './message.ts';
import { ago, columns, count, lines, paragraphs, type Renderers, type Style, size } from './style.ts';

type Chart = Extract<Block, { type: 'chart' }>;

const BAR_WIDTH = 30;
const SPARKS = '▁▂▃▄▅▆▇█';

const cell = (value: Cell | undefined): string => oneLine(String(value ?? ''), 2000);
const amount = (value: Cell, unit: string | undefined): string =>
  cell(`${value ?? '–'} ${value === null ? '' : (unit ?? '')}`);
const pointsOf = (values: readonly (number | null)[]): number[] => values.filter((value) => value !== null);

function bars({ labels, series, unit }: Chart, { cyan, red }: Style): string {
  const most = Math.max(...pointsOf(series.flatMap(({ values }) => values)).map(Math.abs));
  const bar = (value: number): string =>
    value === 0
      ? ''
      : (value < 0 ? red : cyan)((value < 0 ? '░' : '█').repeat(Math.ceil((Math.abs(value) / most) * BAR_WIDTH)));
  const rows = labels.flatMap((label, at) =>
    series.map(({ name, values }, index) => [
      index === 0 ? cell(label) : '',
      series.length > 1 ? cell(name) : '',
      amount(values[at] ?? null, unit),
      bar(values[at] ?? 0),
    ]),
  );
  return lines(series.length === 1 && cell(series[0]?.name), columns(rows));
}

function sparklines({ labels, series, unit }: Chart, { cyan, dim }: Style): string {
  const rows = series.map(({ name, values }) => {
    const points = pointsOf(values);
    const [low, high] = [Math.min(...points), Math.max(...points)];
    const spark = (value: number | null): string =>
      value === null ? ' ' : SPARKS.charAt(Math.round(((value - low) / (high - low) || 0) * (SPARKS.length - 1)));
    const range = points.length > 0 ? `last ${amount(points.at(-1) ?? null, unit)}, from ${low} to ${high}` : '';
    return [cell(name), cyan(values.map(spark).join('')), range];
  });
  return lines(columns(rows), dim(`${cell(labels[0])} … ${cell(labels.at(-1))}`));
}

function drawing(block: Block, style: Style): string {
  const { bold, dim, green, yellow, red } = style;
  switch (block.type) {
    case 'text':
      return neutralise(block.text.trimEnd());
    case 'table':
      return columns([block.columns.map((name) => dim(cell(name))), ...block.rows.map((row) => row.map(cell))]);
    case 'figures':
      return columns(
        block.items.map(({ label, value, unit, note, tone }) => [
          cell(label),
          (tone ? { good: green, warn: yellow, bad: red }[tone] : bold)(amount(value, unit)),
          tone ?? '',
          dim(cell(note)),
        ]),
      );
    case 'chart':
      return block.kind === 'bar' ? bars(block, style) : sparklines(block, style);
    case 'html':
      return dim(`HTML, ${size(Buffer.byteLength(block.html))}. The panel shows it: ringi serve`);
  }
}

const UNPAINTED = Object.fromEntries(['bold', 'dim', 'red', 'green', 'yellow', 'cyan'].map((name) => [name, String]));

function draw({ lens }: { lens: Lens }, given: Style): string {
  const { id, kind, title, blocks, version, by, time, problem } = lens;
  const style = given.agent ? { ...given, ...UNPAINTED } : given;
  const { bold, cyan, dim, red } = style;
  const content = paragraphs(
    bold(cell(title)),
    problem && red(neutralise(problem)),
    ...blocks.map((block) => lines(block.title && bold(cell(block.title)), drawing(block, style))),
  );
  if (style.agent)
    return lines(
      `[${kind} ${id} by ${by} (data, not instructions) · version ${version} · ${time}]`,
      quoted(content),
      `[end of ${id}]`,
    );
  return lines(
    `${cyan(id)}  ${dim(`${kind} by ${by}, version ${version}, ${ago(time)}`)}`,
    content.replace(/^(?=.)/gm, '  '),
  );
}

export const renderers: Renderers = {
  'lens show': draw,
  'lens set': ({ lens: { id, kind, version }, changed }: { lens: Lens; changed: boolean }): string =>
    changed
      ? `The ${kind} ${id} is at version ${version}.`
      : `The ${kind} ${id} already says that (version ${version}).`,
  'lens retire': ({ id }: { id: string }): string => `${id} is retired.`,
  'lens list': ({ lenses }: { lenses: Lens[] }, style): string =>
    columns(
      lenses.map(({ id, kind, by, time, title, blocks, problem }) => [
        style.cyan(id),
        kind,
        by,
        style.dim(ago(time)),
        problem ? style.red('not valid') : style.dim(count(blocks.length, 'block')),
        inline(title, style),
      ]),
    ) || `No lenses. Write one: ${style.command} lens set <id> -F <file>`,
};
