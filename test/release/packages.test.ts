import { cpSync, existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { machine, REPOSITORY } from '../support/cli.ts';
import { codeBlocks } from '../support/docs.ts';
import { hasMinio, startMinio } from '../support/minio.ts';
import { serve } from '../support/serve.ts';
import { manifestOf, outsider, PACKAGES, run, TOOLS } from './support.ts';

const folder = mkdtempSync(join(tmpdir(), 'ringi-release-'));
const cache = join(folder, 'cache');
const tarball = (name) => join(folder, `${name.replace(/\W/g, '')}.tgz`);
const ADDON = 'node_modules/better-sqlite3/build/Release/better_sqlite3.node';
const SLOW = { timeout: 1_200_000 };

beforeAll(async () => {
  for (const path of PACKAGES) {
    await run(join(TOOLS, 'pnpm'), ['pack', '--out', tarball(manifestOf(path).name)], { cwd: join(REPOSITORY, path) });
  }
});
afterAll(() => rmSync(folder, { recursive: true }));

/** An empty project with these tarballs. It borrows our compiled addon: the installs below compile their own. */
async function projectWith(names, others = []) {
  const user = outsider(cache);
  await user.run('npm', ['install', '--ignore-scripts', ...names.map(tarball), ...others]);
  if (existsSync(join(user.cwd, 'node_modules/better-sqlite3'))) cpSync(join(REPOSITORY, ADDON), join(user.cwd, ADDON));
  return user;
}

async function expectReadmeToRun(user, path, args, env) {
  writeFileSync(join(user.cwd, 'example.mjs'), codeBlocks(`${path}/README.md`, 'js')[0]);
  expect(await user.run('node', ['example.mjs', ...args], env)).toBe('Hello\n');
}

it.each(PACKAGES)('packs %s cleanly', async (path) => {
  await run(join(TOOLS, 'publint'), ['run', '--strict', tarball(manifestOf(path).name)]);
  const files = await run('tar', ['-tzf', tarball(manifestOf(path).name)]);
  expect(files).toMatch(/^package\/README\.md$/m);
  expect(files).toMatch(/^package\/LICENSE$/m);
  expect(files).not.toMatch(/\/compiled\/|\.test\./);
});

it('resolves the types of every export, and runs the examples of the library page', SLOW, async () => {
  const manifests = PACKAGES.map(manifestOf);
  const user = await projectWith(
    manifests.map(({ name }) => name),
    ['@types/node@20', 'vitest@4'],
  );
  const entries = manifests.flatMap(({ name, exports }) =>
    Object.keys(exports)
      .filter((path) => exports[path].types)
      .map((path) => name + path.slice(1)),
  );
  writeFileSync(
    join(user.cwd, 'all.ts'),
    entries.map((entry, n) => `export * as entry${n} from '${entry}';\n`).join(''),
  );
  const examples = codeBlocks('docs/library.md', 'js').map((code, n) => {
    writeFileSync(join(user.cwd, `example${n}.mjs`), code);
    return `example${n}.mjs`;
  });
  const flags = ['--noEmit', '--strict', '--module', 'nodenext', '--types', 'node', '--skipLibCheck'];
  await user.run(join(TOOLS, 'tsc'), [...flags, 'all.ts']);
  writeFileSync(
    join(user.cwd, 'wrong.ts'),
    "import { openHub } from 'ringi';\n(await (await openHub()).room('r')).send({ subject: 1 });",
  );
  await expect(user.run(join(TOOLS, 'tsc'), [...flags, 'wrong.ts'])).rejects.toThrow(
    /'number' is not assignable to type 'string'/,
  );
  expect(examples.length).toBeGreaterThan(1);
  for (const example of examples) {
    const wanted = codeBlocks('docs/library.md', 'js')[examples.indexOf(example)].matchAll(/console\.log.*\/\/ (.*)/g);
    expect(await user.run('node', [example])).toBe([...wanted].map(([, line]) => `${line}\n`).join(''));
  }
});

describe('core with one store runs its README example', SLOW, () => {
  const installed = (user) =>
    readdirSync(join(user.cwd, 'node_modules')).filter((name) =>
      /^(better-sqlite3|isomorphic-git|@aws-sdk)$/.test(name),
    );

  it('in memory', async () => expectReadmeToRun(await projectWith(['@ringi/core']), 'packages/core', []));

  it('on SQLite', async () => {
    const user = await projectWith(['@ringi/core', '@ringi/store-sqlite']);
    await expectReadmeToRun(user, 'packages/store-sqlite', [user.home]);
    expect(installed(user)).toEqual(['better-sqlite3']);
  });

  it('on git', async () => {
    const user = await projectWith(['@ringi/core', '@ringi/store-git']);
    await expectReadmeToRun(user, 'packages/store-git', [join(user.home, 'team.git')]);
    expect(installed(user)).toEqual(['isomorphic-git']);
  });

  it.skipIf(!hasMinio())('on S3', async () => {
    const minio = await startMinio();
    onTestFinished(() => minio.stop());
    const user = await projectWith(['@ringi/core', '@ringi/store-s3']);
    await expectReadmeToRun(user, 'packages/store-s3', [minio.url()], minio.env());
    expect(installed(user)).toEqual(['@aws-sdk']);
  });

  it('through a relay', async () => {
    const operator = machine();
    await operator.json(['hub', 'list']);
    const { url } = await serve(operator);
    await operator.json(['hub', 'create', 'team', '--url', `ringi+${url}/team`]);
    await operator.json(['room', 'create', 'r']);
    const user = await projectWith(['@ringi/core', '@ringi/store-http']);
    await expectReadmeToRun(user, 'packages/store-http', [(await operator.json(['room', 'invite'])).invitation]);
    expect(installed(user)).toEqual([]);
  });
});

it('lets an outside adapter run the conformance suite', SLOW, async () => {
  const user = await projectWith(['@ringi/core', '@ringi/conformance'], ['vitest@4']);
  for (const code of codeBlocks('docs/adapters.md', 'ts')) {
    const name = /^\/\/ (\S+\.ts)\n/.exec(code)?.[1];
    if (name) writeFileSync(join(user.cwd, name), code);
  }
  expect(await user.run('npx', ['vitest', 'run'], { NO_COLOR: '1' })).toMatch(/Tests +\d\d+ passed/);
});

if (!process.env.CI)
  console.warn('Skipping the global installs, which compile SQLite for minutes: set CI=true to run them.');

describe.runIf(process.env.CI)('the command installs outside the checkout and runs the demo', SLOW, () => {
  const nodes = { 'this Node': dirname(process.execPath), 'a current Node': process.env.RINGI_TEST_OTHER_NODE };

  async function gitUrl(user) {
    const copy = join(user.home, 'ringi-source');
    const tracked = (
      await run('git', ['ls-files', '-z', '--cached', '--others', '--exclude-standard'], { cwd: REPOSITORY })
    ).split('\0');
    for (const path of tracked.filter((each) => each && existsSync(join(REPOSITORY, each))))
      cpSync(join(REPOSITORY, path), join(copy, path));
    for (const args of [
      ['init', '-q'],
      ['add', '-A'],
      ['-c', 'user.name=test', '-c', 'user.email=test@example.invalid', 'commit', '-qm', 'Copy'],
    ]) {
      await user.run('git', ['-C', copy, ...args]);
    }
    return `git+file://${copy}`;
  }

  describe.each(Object.keys(nodes))('on %s', (node) => {
    it.each(['its tarball', 'a git URL'])('from %s', async (source) => {
      expect(nodes[node], 'RINGI_TEST_OTHER_NODE must name the bin folder of another Node').toBeDefined();
      const user = outsider(cache, nodes[node]);
      const prefix = join(user.home, 'global');
      await user.run('npm', [
        'install',
        '--global',
        '--install-links',
        '--prefix',
        prefix,
        source === 'a git URL' ? await gitUrl(user) : tarball('ringi'),
      ]);
      expect(await user.run(join(prefix, 'bin/ringi'), ['demo'])).toMatch(/OK: \d+ entries/);
    });
  });
});

it('runs the example of the ringi package', SLOW, async () =>
  expectReadmeToRun(await projectWith(['ringi']), 'packages/cli', []),
);
