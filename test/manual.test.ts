import { existsSync, mkdirSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { OPERATIONS } from '../packages/cli/src/commands.ts';
import { flagName, GLOBAL_FIELDS } from '../packages/cli/src/fields.ts';
import { findOperation } from '../packages/cli/src/parse.ts';
import { machine, REPOSITORY } from './support/cli.ts';
import { codeBlocks, followPage, pageText, runScript } from './support/docs.ts';

const inFolder = (folder) => readdirSync(join(REPOSITORY, folder)).map((name) => `${folder}/${name}`);
const PAGES = [
  'README.md',
  'CONTRIBUTING.md',
  'conformance/README.md',
  ...inFolder('packages').map((folder) => `${folder}/README.md`),
  ...inFolder('docs').filter((page) => page.endsWith('.md') && page !== 'docs/commands.md'),
];

const anchorsOf = (page) =>
  [...pageText(page).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

test('the command reference is what `help --md` prints', async () => {
  expect(await machine().text(['help', '--md']), 'run `npm run docs`').toBe(pageText('docs/commands.md'));
});

test('help lists the words that an argument may be', async () => {
  expect(await machine().text(['help', 'stamp'])).toContain('<verdict>: approve|object|abstain');
});

test('every link leads somewhere, and the README lists every page', () => {
  const broken = PAGES.flatMap((page) =>
    [...pageText(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)]
      .filter(([, path, anchor]) => {
        const target = path ? join(dirname(page), path) : page;
        return !existsSync(join(REPOSITORY, target)) || (anchor && !anchorsOf(target).includes(anchor));
      })
      .map(([link]) => `${page}: ${link}`),
  );
  expect(broken).toEqual([]);
  expect(PAGES.filter((page) => page.startsWith('docs/') && !pageText('README.md').includes(`(${page})`))).toEqual([]);
});

test('every command that a page shows exists, with its flags', () => {
  const lines = PAGES.flatMap((page) =>
    [...pageText(page).matchAll(/(?:`|^(?:\w+=\S+ )?|\$\()ringi ([a-z][^`\n]*)/gm)]
      .filter(({ index, input }) => input[index] === '`' || input.slice(0, index).split('```').length % 2 === 0)
      .map(([, line]) => [page, line.replace(/"[^"]*"|'[^']*'/g, '').split(/ -- |[|;#)]|&&/)[0]]),
  );
  const wrong = lines.filter(([, line]) => {
    const operation = findOperation(OPERATIONS, line.replace(/^agent (--session \S+ )?/, '').split(' '));
    const known = Object.keys({ ...GLOBAL_FIELDS, ...operation?.input }).map(flagName);
    const isGroup = OPERATIONS.some(({ name }) => name.startsWith(`${line.trim()} `)) || /^agent( [<…]|$)/.test(line);
    return !isGroup && (!operation || [...line.matchAll(/ --([a-z-]+)/g)].some(([, flag]) => !known.includes(flag)));
  });
  expect(wrong).toEqual([]);
  expect(lines.length).toBeGreaterThan(150);
});

test("the README's first room runs as it is printed", async () => {
  const script = codeBlocks('README.md', 'sh').find((block) => block.startsWith('ringi room create'));
  expect(await runScript(machine(), script)).toMatch(/\| Fix the badge\n.*Work {2}1 completed/s);
});

test("the README's link puts the command on the PATH, and its skill install runs", async () => {
  const { env, folder } = machine();
  const script = codeBlocks('README.md', 'sh').find((block) => block.includes('ln -s'));
  const user = { cwd: REPOSITORY, env: { ...env, PATH: `${folder}/.local/bin:${env.PATH}` } };
  await runScript(user, `unset -f ringi\n${script}`);
  expect(existsSync(join(folder, '.claude/skills/ringi/SKILL.md'))).toBe(true);
});

test('the examples of claude-code-and-codex.md run as they are printed', async () => {
  const operator = machine();
  for (const host of ['.claude', '.codex']) mkdirSync(join(operator.folder, host));
  const printed = await followPage(operator, 'docs/claude-code-and-codex.md', {
    adapt: (line) => line.replace(/^ringi room create .*/, '$& && ringi join local fix-badge --as codex --session a'),
  });
  expect(printed).toMatch(/writable_roots.*open \/hooks.*0 problems.*Work {2}1 submitted/s);
});
