import { spawnSync } from 'node:child_process';
import { copyFileSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { REPOSITORY, scratch } from './support/cli.ts';

const NAMES = [...readdirSync(join(REPOSITORY, 'packages')).filter((name) => name !== 'cli'), 'conformance'];
const MAY_IMPORT = { core: [], runner: ['core', 'app'], server: ['core', 'app'], skill: ['core', 'app'] };
const OUTSIDE_WORLD = ['node:fs', 'node:fs/promises', 'node:http', 'fs', 'better-sqlite3'];

/** Lints a file of these imports in a package, under a copy of the configuration. */
function refusedImports(name, imports) {
  const root = scratch();
  const source = join(root, name === 'conformance' ? name : `packages/${name}`, 'src');
  mkdirSync(source, { recursive: true });
  copyFileSync(join(REPOSITORY, 'biome.json'), join(root, 'biome.json'));
  writeFileSync(join(source, 'wrong.ts'), imports.map((each) => `import '${each}';\n`).join(''));
  const flags = ['--vcs-enabled=false', '--reporter=github', '--max-diagnostics=none'];
  const { stdout } = spawnSync(join(REPOSITORY, 'node_modules/.bin/biome'), ['lint', ...flags], { cwd: root });
  return imports.filter((_, index) => new RegExp(`^::error title=lint/.*,line=${index + 1},`, 'm').test(stdout));
}

test.each(NAMES)('the linter lets %s import only along the arrows', (name) => {
  const byName = (names) => names.flatMap((each) => [`@ringi/${each}`, `@ringi/${each}/part`]);
  const allowed = byName(MAY_IMPORT[name] ?? ['core']);
  const wrong = [
    ...byName(NAMES).filter((each) => !allowed.includes(each)),
    ...['ringi', '../../cli/src/main.ts', '../../../packages/core/src/log/log.ts'],
    ...(name === 'core' ? OUTSIDE_WORLD : []),
  ];
  expect(refusedImports(name, [...allowed, 'node:crypto', '../log/log.ts', ...wrong])).toEqual(wrong);
});
