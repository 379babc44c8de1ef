import { join } from 'node:path';
import { expect, test } from 'vitest';
import { manifestOf, PACKAGES } from './release/support.ts';
import { REPOSITORY } from './support/cli.ts';
import { pageText } from './support/docs.ts';

const quotedIn = (text) => [...text.matchAll(/`(.+?)`/g)].map(([, name]) => name);
const [table, rest] = pageText('docs/library.md').split('## What is public')[1].split('\nThe rest ');
const PUBLIC = Object.fromEntries(
  [...table.matchAll(/^\| `(.+?)` \|(.*)/gm)].map(([, name, row]) => [name, quotedIn(row)]),
);
PUBLIC.ringi.push(...PUBLIC['@ringi/core']);

/** Every module that a package exports, with its source file. */
const MODULES = Object.fromEntries(
  PACKAGES.flatMap((folder) => {
    const { name, exports } = manifestOf(folder);
    return Object.entries(exports).flatMap(([path, { 'ringi-source': source }]) =>
      source ? [[join(name, path), join(REPOSITORY, folder, source)]] : [],
    );
  }),
);

test.each(Object.keys(PUBLIC))('%s exports what docs/library.md says, and no more', async (name) => {
  expect(Object.keys(await import(MODULES[name])).sort()).toEqual(PUBLIC[name].sort());
});

test('every other module is said to be unstable', () => {
  const isUnstable = (name) => quotedIn(rest).some((each) => `${name}/`.startsWith(`${each}/`));
  expect(Object.keys(MODULES).filter((name) => !PUBLIC[name] && !isUnstable(name))).toEqual([]);
});
