import { expect, test } from 'vitest';
import { parseLens } from '../src/lenses/format.ts';

const chart = { type: 'chart', kind: 'line', labels: ['Mon', 'Tue'], series: [{ name: 'p95', values: [3, null] }] };
const table = { type: 'table', title: 'Suites', columns: ['name', 'ok'], rows: [['core', true]] };
const figures = { type: 'figures', items: [{ label: 'Open', value: 4, tone: 'warn' }] };
const of = (...blocks) => ({ title: 'Release', blocks });

test('a lens with every kind of block is kept as it is', () => {
  const lens = of({ type: 'text', text: '  **ready**\n' }, table, figures, chart, { type: 'html', html: '<b>x</b>' });
  expect(parseLens(lens)).toEqual(lens);
});

test('capitals, stray spaces, nulls and the order of fields make no difference', () => {
  const typed = { ' Blocks': [{ ITEMS: [{ Tone: 'Warn ', value: 4, label: ' Open', unit: null }], type: 'Figures' }] };
  expect(JSON.stringify(parseLens({ ...typed, Title: 'Release ' }))).toBe(JSON.stringify(of(figures)));
});

test.each([
  [[], 'the lens must be a JSON object'],
  [{ blocks: [table] }, 'title must be text'],
  [of(), 'blocks has 0 items, and needs 1 to 30'],
  [of({ type: 'constructor' }), 'blocks[0].type must be one of text, table'],
  [of({ type: 'text', text: 'x', onclick: 'y' }), 'blocks[0] has an unknown field "onclick"'],
  [of(chart, { ...table, rows: [['core']] }), 'blocks[1].rows[0] has 1 items, and needs 2'],
  [of({ ...table, rows: [['core', {}]] }), 'blocks[0].rows[0][1] must be text'],
  [of({ ...chart, series: [{ name: 'a', values: [1, '2'] }] }), 'series[0].values[1] must be a number'],
  [of({ ...chart, series: [{ name: 'a', values: [1, Number.POSITIVE_INFINITY] }] }), 'values[1] must be a number'],
  [of({ type: 'text', text: 'é'.repeat(40_000) }), 'over the limit of 64 KiB'],
])('a refusal says where the fault is: %#', (lens, problem) => {
  expect(() => parseLens(lens)).toThrow(problem);
});
