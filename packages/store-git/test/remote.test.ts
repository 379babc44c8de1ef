import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { inspect } from 'node:util';
import { afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { scratch } from '../../../test/support/cli.ts';
import { git, startGitServer } from '../../../test/support/git-server.ts';
import { gitStore } from '../src/index.ts';
import { BRANCH, bareRepository, entry, fill, LOG, open, texts } from './support.ts';

afterEach(() => vi.unstubAllEnvs());

async function hosted(options) {
  const server = await startGitServer(options);
  onTestFinished(() => server.stop());
  return { server, ...server.create() };
}

function script(text) {
  const path = join(scratch(), 'script');
  writeFileSync(path, `#!/bin/sh\n${text}\n`, { mode: 0o755 });
  return path;
}

const filesIn = (folder) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((item) => item.isFile())
    .map((item) => join(item.parentPath, item.name));

const failure = (promise) => promise.then(expect.unreachable, (error) => error);

test('a send is one check and one push, an idle poll one request, and a copy one push', async () => {
  const { server, url } = await hosted();
  const cacheDir = scratch();
  const cost = async (work) => {
    const store = open(url, { cacheDir });
    server.requests.length = 0;
    await work(store);
    await store.close();
    return server.requests;
  };
  expect((await cost((store) => fill(store, 0, ['a', 'b', 'c']))).filter((kind) => kind === 'push')).toHaveLength(1);
  expect(await cost((store) => texts(store, 2))).toEqual(['check']);
  const send = async (store) => {
    await texts(store, 2);
    await store.append(LOG, 3, entry('d', { signals: ['opened/t1'] }));
  };
  expect(await cost(send)).toEqual(['check', 'offer', 'push']);
});

test('a poll stops listing every ref once there are many', async () => {
  const { server, url } = await hosted();
  const store = open(url);
  await store.append(LOG, 0, entry('a', { signals: Array.from({ length: 600 }, (_, n) => `opened/t${n}`) }));
  await store.close();
  server.requests.length = 0;
  expect(await texts(store)).toEqual(['a']);
  expect(server.requests).toEqual(['check', 'download']);
});

test('a loser of a race leaves no tag', async () => {
  const { url, path } = await hosted();
  const [winner, loser] = [open(url), open(url)];
  await fill(loser, 0, ['a']);
  await fill(winner, 1, ['b']);
  expect(await loser.append(LOG, 1, entry('c', { signals: ['state.done/t1'] }))).toBe('taken');
  expect(git(path, ['tag'])).toBe('');
});

test('a host without atomic pushes gets the tags after the branch, and none from a loser', async () => {
  const { url, path } = await hosted();
  git(path, ['config', 'receive.advertiseAtomic', 'false']);
  const [winner, loser] = [open(url), open(url)];
  await fill(loser, 0, ['a']);
  expect(await winner.append(LOG, 1, entry('b', { signals: ['assigned/t1', 'opened/t1'] }))).toBe('stored');
  expect(await loser.append(LOG, 1, entry('c', { signals: ['opened/t2'] }))).toBe('taken');
  expect((await loser.signals.list(LOG)).map(({ name }) => name)).toEqual(['assigned/t1', 'opened/t1']);
  await winner.erase(LOG);
  expect(git(path, ['for-each-ref'])).toBe('');
});

test.each([
  ['forbid', '403'],
  ['too-large', 'too large'],
])('a push that is answered with %s is denied, not in doubt', async (treatment, cause) => {
  const { server, url } = await hosted();
  server.treat = (kind) => (kind === 'push' ? treatment : 'serve');
  const error = await failure(open(url).append(LOG, 0, entry('a')));
  expect(error).toMatchObject({ fault: 'denied', message: expect.stringContaining(cause) });
});

test("another user's repository that git does not trust is denied, not unreachable", async () => {
  const { path } = bareRepository();
  git(path, ['config', 'core.sharedRepository', 'group']);
  vi.stubEnv('GIT_TEST_ASSUME_DIFFERENT_OWNER', '1');
  const error = await failure(texts(open(path)));
  expect(error).toMatchObject({ fault: 'denied', message: expect.stringContaining('safe.directory') });
});

test('a push whose reply is lost is never called unreachable', async () => {
  const { server, url } = await hosted();
  server.treat = (kind) => (kind === 'push' ? 'drop-reply' : 'serve');
  const store = open(url);
  expect(await failure(store.append(LOG, 0, entry('a')))).toMatchObject({ fault: 'unknown' });
  expect(await store.append(LOG, 0, entry('a'))).toBe('taken');
  expect(await texts(store)).toEqual(['a']);
});

test('each failure has its own fault, nothing prompts, and no credential shows', async () => {
  const { server, url } = await hosted({ login: 'amy:s3cr3t/p@ss' });
  const asked = join(scratch(), 'asked');
  vi.stubEnv('GIT_ASKPASS', script(`touch ${asked}`));
  vi.stubEnv('SSH_ASKPASS', script(`touch ${asked}`));
  const as = (login) => url.replace('//', `//${login}@`);
  const good = as('amy:s3cr3t%2Fp%40ss');
  const faultOf = async (promise) => {
    const error = await failure(promise);
    expect(inspect(error, { depth: 9 })).not.toMatch(/s3cr3t/);
    expect(error.message).toContain(new URL(url).host);
    return error.fault;
  };
  const cacheDir = scratch();
  const store = open(good, { cacheDir });
  await fill(store, 0, ['a']);
  await store.close();
  expect(filesIn(cacheDir).filter((path) => readFileSync(path, 'latin1').includes('s3cr3t'))).toEqual([]);

  expect(await faultOf(texts(open(url)))).toBe('denied');
  expect(await faultOf(texts(open(as('amy:s3cr3t-wrong'))))).toBe('denied');
  expect(await faultOf(texts(open(as('s3cr3t-token'))))).toBe('denied');
  expect(await faultOf(texts(open(`${good}-typo`)))).toBe('missing');
  // curl itself resends once.
  let cuts = 2;
  server.treat = () => (cuts-- > 0 ? 'cut' : 'serve');
  expect(await texts(store)).toEqual(['a']);
  server.treat = (kind) => (kind === 'offer' ? 'forbid' : 'serve');
  expect(await faultOf(store.append(LOG, 1, entry('b')))).toBe('denied');
  server.treat = () => 'hang';
  expect(await faultOf(texts(open(good, { timeoutMs: 300 })))).toBe('unreachable');
  await server.stop();
  expect(await faultOf(texts(store))).toBe('unreachable');
  expect(existsSync(asked)).toBe(false);
});

test('a stopped read ends while the remote hangs', async () => {
  const { server, url } = await hosted();
  const stop = new AbortController();
  server.treat = () => stop.abort() ?? 'hang';
  const batches = [];
  for await (const batch of open(url, { timeoutMs: 600_000 }).read(LOG, 0, { stop: stop.signal })) batches.push(batch);
  expect(batches).toEqual([]);
});

test("the user's SSH command carries the connection, and their hooks and repository stay out", async () => {
  const { path } = bareRepository();
  const hooks = scratch();
  writeFileSync(join(hooks, 'pre-push'), '#!/bin/sh\nexit 1\n', { mode: 0o755 });
  const config = join(scratch(), 'gitconfig');
  const ssh = script('for last; do :; done; sleep 2 >/dev/null </dev/null & exec sh -c "$last"');
  writeFileSync(config, `[core]\nsshCommand = ${ssh}\nhooksPath = ${hooks}\n[push]\ngpgSign = true\n`);
  vi.stubEnv('GIT_CONFIG_GLOBAL', config);
  vi.stubEnv('GIT_SSH_VARIANT', 'simple');
  vi.stubEnv('GIT_OBJECT_DIRECTORY', scratch());
  await fill(open(`git@127.0.0.1:${path}`), 0, ['a']);
  expect(await texts(open(`ssh://git@127.0.0.1${path}`))).toEqual(['a']);
  vi.unstubAllEnvs();
  expect(git(path, ['show', `${BRANCH}:entry`])).toBe('a');
});

test('a URL is never an option', () => {
  expect(() => gitStore({ url: '--upload-pack=true', cacheDir: scratch() })).toThrow(/start with a dash/);
});

test.each([
  ['deleted', /./, (path) => rmSync(path)],
  ['left with broken objects', /objects/, (path) => rmSync(path) ?? writeFileSync(path, 'junk')],
  ['left with an empty ref', /seen$/, (path) => writeFileSync(path, '')],
  ['left with a broken bookmark', /bookmark$/, (path) => writeFileSync(path, 'junk')],
])('a cache that was %s heals', async (_name, pattern, spoil) => {
  const { url } = await hosted();
  const cacheDir = scratch();
  const first = open(url, { cacheDir });
  await fill(first, 0, ['a', 'b']);
  await first.close();
  for (const path of filesIn(cacheDir)) if (pattern.test(path)) spoil(path);
  const store = open(url, { cacheDir });
  expect(await texts(store)).toEqual(['a', 'b']);
  expect(await store.append(LOG, 2, entry('c'))).toBe('stored');
});
