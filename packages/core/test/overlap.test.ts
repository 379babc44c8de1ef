import fc from 'fast-check';
import { expect, test } from 'vitest';
import { overlaps } from '../src/rules/overlap.ts';

test.each([
  ['src', 'src/a.ts', true],
  ['src/a', 'src/ab', false],
  ['v1.2', 'v1.2/notes.md', true],
  ['README.md', 'readme.md', true],
  ['src/', '**/*.ts', true],
  ['src', 'src/*.ts', true],
  ['src/*', 'src/a/b.ts', true],
  ['src/*.ts', 'src/a/b.ts', false],
  ['src/**/*.ts', 'src/a.ts', true],
  ['src/**/*.ts', 'src/**/*.md', false],
  ['**/*.md', 'src/a.ts', false],
  ['**/*.ts', 'Makefile', false],
  ['**/a.ts', 'ba.ts', false],
  ['README.md', '*/package.json', false],
  ['packages/*/src', 'packages/core/src/a.ts', true],
  ['a*.ts', '*b.ts', true],
  ['*.{ts,tsx}', 'a.tsx', true],
  ['*.{ts,tsx}', '*.{js,{c,m}js}', false],
  ['{src,test}/', 'test/a.ts', true],
  ['{{name}}/*.py', '{{name}}/a.py', true],
  ['[a-c].ts', '[c-e].ts', true],
  ['[a-c].ts', '[!a-c].ts', false],
  ['app/[id]/*.tsx', 'app/[id]/page.tsx', true],
  ['app/[id]/page.tsx', 'app/[slug]/page.tsx', false],
  ['?.ts', '😀.ts', true],
  ['**', 'anything/at/all', true],
])('%s and %s: %s', (a, b, expected) => {
  expect([overlaps(a, b), overlaps(b, a)]).toEqual([expected, expected]);
});

test('two globs overlap whenever some file matches both', () => {
  const parts = { a: 'a', b: 'b', '*': '[^/]*', '?': '[^/]', '/': '/', '/**/': '/(.*/)?', '{a,bb}': '(a|bb)' };
  const glob = fc.array(fc.constantFrom(...(Object.keys(parts) as (keyof typeof parts)[])), { maxLength: 4 });
  const files = [''];
  for (const file of files) if (file.length < 5) files.push(`${file}a`, `${file}b`, `${file}/`);
  fc.assert(
    fc.property(glob, glob, (a, b) => {
      fc.pre(![a, b].some((tokens) => tokens.join().includes('*,*')));
      const [first, second] = [a, b].map((tokens) => new RegExp(`^${tokens.map((token) => parts[token]).join('')}$`));
      const witness = files.some((file) => first?.test(file) && second?.test(file));
      return !witness || overlaps(`x${a.join('')}.ts`, `x${b.join('')}.ts`);
    }),
    { seed: 5, numRuns: 1000 },
  );
});

test('patterns that would make a backtracking matcher run for years are answered', () => {
  expect(overlaps(`${'*a'.repeat(120)}.b`, `${'a*'.repeat(120)}.c`)).toBe(false);
  expect(overlaps(`${'{a,b}'.repeat(50)}.x`, `${'{b,a}'.repeat(50)}.y`)).toBe(false);
});
