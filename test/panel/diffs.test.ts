import { expect, test } from 'vitest';
import { readDiff } from '../../packages/server/panel/text/diff-lines.ts';

const summaryOf = (rows) =>
  readDiff(rows.join('\n')).map(({ name, lines }) => [
    name,
    ...lines.map(({ kind, before = '', after = '', text }) => `${kind} ${before}/${after} ${text}`),
  ]);

test('inside a hunk, lines that look like headers are changes', () => {
  const rows = ['--- a/q.sql', '+++ b/q.sql', '@@ -3,2 +3,2 @@', '--- old', '+++ new', ' end'];
  expect(summaryOf([...rows, '--- a/gone', '+++ /dev/null', '@@ -1 +0,0 @@', '-x'])).toEqual([
    ['q.sql', 'hunk / @@ -3,2 +3,2 @@', 'removed 3/ -- old', 'added /3 ++ new', 'same 4/4 end'],
    ['gone', 'hunk / @@ -1 +0,0 @@', 'removed 1/ x'],
  ]);
});

test("a mail's preamble and signature are no changes, and a change of mode is shown", () => {
  const preamble = [`From ${'a'.repeat(40)} Mon`, '- a bullet'];
  const patch = [
    'diff --git a/x b/x',
    'new mode 100755',
    '--- a/x',
    '+++ b/x',
    '@@ -1 +1 @@',
    '-a',
    '+b',
    '-- ',
    '2.39',
  ];
  const [before, file, after] = summaryOf([...preamble, ...patch]);
  expect(before).toContain('note / - a bullet');
  expect(file).toEqual(['x', 'note / new mode 100755', 'hunk / @@ -1 +1 @@', 'removed 1/ a', 'added /1 b']);
  expect(after).toEqual(['', 'note / -- ', 'note / 2.39']);
});

test('a diff typed with no header, or with wrong counts, loses no line', () => {
  expect(summaryOf(['-a', '+b', 'c'])).toEqual([['', 'removed / a', 'added / b', 'same / c']]);
  expect(readDiff('@@ -1 +1 @@\n-a\n+b\n+c\n+d\n')).toMatchObject([{ added: 3, removed: 1 }]);
});
