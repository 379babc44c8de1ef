import { expect, test } from 'vitest';
import { draw, NODE } from '../../packages/server/panel/views/graph-layout.ts';

const upTo = (count) => [...Array(count).keys()];

function tasksWaitingFor(earlier) {
  return upTo(120).map((index) => {
    const after = [...new Set(earlier(index))].map((other) => `t${other}`);
    return { id: `t${index}`, after, blockedBy: after };
  });
}

test('links that a chain implies are left out, and the graph still counts as whole', () => {
  const { edges, whole } = draw(tasksWaitingFor(upTo));
  expect(edges.map(({ from, to }) => [from, to])).toEqual(upTo(119).map((index) => [`t${index}`, `t${index + 1}`]));
  expect(whole).toBe(true);
});

test('a link that blocks stays when the chain beside it does not block', () => {
  const { edges } = draw([
    { id: 'a', after: [], blockedBy: [] },
    { id: 'b', after: ['a'], blockedBy: ['a'] },
    { id: 'c', after: ['a', 'b'], blockedBy: ['a'] },
  ]);
  expect(edges.filter(({ to }) => to === 'c')).toMatchObject([
    { from: 'b', blocking: false },
    { from: 'a', blocking: true },
  ]);
});

test.each([
  ['layers that are joined in full', (index) => (index < 12 ? [] : upTo(12).map((n) => index - (index % 12) - 12 + n))],
  [
    'long links beside a chain',
    (index) => (index === 0 ? [] : index < 60 ? [index - 1] : index < 119 ? [0] : upTo(119)),
  ],
])('past what can be laid out quickly it says so, and every task keeps a link: %s', (_, earlier) => {
  const tasks = tasksWaitingFor(earlier);
  const { edges, centres, whole } = draw(tasks);
  const lengths = edges.map(({ from, to }) => (centres.get(to).x - centres.get(from).x) / NODE.width);
  expect(whole).toBe(false);
  expect(Math.min(...lengths)).toBeGreaterThan(1);
  expect(lengths.reduce((sum, length) => sum + length)).toBeLessThan(700);
  expect(new Set(edges.flatMap(({ from, to }) => [from, to])).size).toBe(tasks.length);
});
