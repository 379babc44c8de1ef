import { expect, test } from 'vitest';
import { Backlog } from '../src/backlog/backlog.ts';

const jsonl = (...lines: unknown[]) => lines.map((line) => JSON.stringify(line)).join('\n');
const linesOf = (text: string) => [...new Backlog(Buffer.from(text)).lines()];
const task = (key: string, after?: string | string[]) => ({ key, subject: key, claimable: true, after });

test('a line comes after the lines it names, and otherwise keeps its place', () => {
  const file = jsonl(
    { key: 'note', subject: 'Mind', re: 'c' },
    task('c', 'a, b'),
    task('b'),
    task('a', 'beef'),
    task('d'),
  );
  expect(linesOf(file).map(({ key, line }) => `${key}@${line}`)).toEqual(['a@4', 'b@3', 'c@2', 'note@1', 'd@5']);
});

test('a line that is pulled forward brings the earlier lines that it names', () => {
  const file = jsonl(task('a', 'c'), task('b'), task('c', 'b'), task('d', 'c'));
  expect(linesOf(file).map(({ key }) => key)).toEqual(['b', 'c', 'a', 'd']);
});

test('a line with no key gets one from its content and occurrence, however the file is saved', () => {
  const keys = (text: string) => linesOf(text).map(({ key }) => key);
  const clean = keys(jsonl({ subject: 'x', to: ['ann'], task: true }, { subject: 'y' }, { subject: 'y' }));
  expect(new Set(clean).size).toBe(3);
  const untidy =
    '\uFEFF{"Task":"TRUE","to":" ann","subject":"x","re":null}\r\n\r\n {"subject":"y","body":""} \r\n{"subject":"y"}\r\n';
  expect(keys(untidy)).toEqual(clean);
  expect(keys(untidy.replaceAll('\r\n', '\r'))).toEqual(clean);
  expect(keys(jsonl({ subject: 'new' }, { subject: 'y' }))[1]).toBe(clean[1]);
});

test.each([
  [`${jsonl(task('a'))}\n\n{"subject": `, 'Line 3: it is not JSON'],
  [jsonl([task('a')]), 'Line 1: it is not a JSON object'],
  [jsonl({ subject: 'x', afetr: 'a' }), 'Line 1: there is no field "afetr"'],
  [jsonl({ subject: 'x', task: 'maybe' }), 'Line 1: "task" must be true or false'],
  [jsonl({ subject: 'x', after: [{}] }), 'Line 1: "after" must be a list'],
  [jsonl({ key: 'a' }), 'Line 1: it has no "subject"'],
  [jsonl(task('a'), task('a')), 'Line 2: line 1 has the key "a" too'],
  [jsonl({ key: 'a', subject: 'x' }, task('b', 'a')), 'Line 2: "after" names "a", but line 1 is not a task'],
  [jsonl(task('a', 'b'), task('b', 'c'), task('c', 'b')), 'cycle: b (line 2) → c (line 3) → b'],
  [jsonl(task('a', 'a')), 'cycle: a (line 1) → a'],
])('%s is refused', (file, message) => {
  expect(() => linesOf(file)).toThrow(message);
});

test.each(['\n', '\r\n', '\r'])('lines of any length are counted as an editor does, when they end in %j', (end) => {
  const lines = Array.from({ length: 20 }, (_, n) => JSON.stringify({ subject: 'x'.repeat(1000 + n) }));
  expect(linesOf(lines.join(end)).map(({ line }) => line)).toEqual(lines.map((_, n) => n + 1));
});

test('a long chain written backwards is put in order', () => {
  const chain = Array.from({ length: 20_000 }, (_, n) => JSON.stringify(task(`t${n}`, `t${n + 1}`)));
  expect(linesOf(chain.join('\n'))[0]?.key).toBe('t19999');
});
