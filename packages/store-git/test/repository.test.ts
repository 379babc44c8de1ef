import { randomBytes } from 'node:crypto';
import { existsSync, mkdirSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { LIMITS } from '@ringi/core';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { scratch } from '../../../test/support/cli.ts';
import { git, startGitServer } from '../../../test/support/git-server.ts';
import { createGitRepository } from '../src/index.ts';
import { attachment, BRANCH, bareRepository, commit, entry, fill, LOG, open, texts } from './support.ts';

let server;
beforeAll(async () => {
  server = await startGitServer();
});
afterAll(() => server.stop());

describe.each([
  ['a folder', bareRepository],
  ['HTTP', () => server.create()],
])('in %s', (_name, create) => {
  test('the layout is plain git that survives fsck, gc and a mirror clone', async () => {
    const { url, path } = create();
    const store = open(url);
    const file = randomBytes(100_000);
    await store.append(LOG, 0, entry('a', { label: 'amy: hello\n\nRingi-Slot: 9\0\x1b[2J' }));
    await store.append(LOG, 1, entry('b', { label: '', signals: ['state.lock/t1'], attachments: [attachment(file)] }));
    expect(git(path, ['log', '--format=%s', BRANCH])).toBe('slot 1\namy: hello Ringi-Slot: 9 [2J');
    expect(git(path, ['show', `${BRANCH}:entry`])).toBe('b');
    expect(git(path, ['tag', '--points-at', BRANCH])).toBe(`ringi/${LOG}/state+lock/t1/1`);
    git(path, ['fsck', '--strict']);
    git(path, ['gc', '--prune=now']);
    expect(await store.append(LOG, 1, entry('late'))).toBe('taken');
    expect(await store.append(LOG, 2, entry('c'))).toBe('stored');

    const mirror = join(scratch(), 'mirror.git');
    git(path, ['clone', '--mirror', '--no-local', '.', mirror]);
    const copy = open(mirror);
    expect(await texts(copy)).toEqual(['a', 'b', 'c']);
    expect((await buffer(await copy.blob(LOG, 1, attachment(file).digest))).equals(file)).toBe(true);
    expect(await copy.signals.list(LOG)).toEqual([{ slot: 1, name: 'state.lock/t1' }]);
  });

  test('a foreign commit is an empty slot for every reader, whatever slot it claims', async () => {
    const { url, path } = create();
    const store = open(url);
    await fill(store, 0, ['a', 'b']);
    for (const message of ['Add a README', 'replay\n\nRingi-Slot: 1\n', 'boast\n\nRingi-Slot: 900\n'])
      git(path, ['update-ref', BRANCH, commit(path, { like: BRANCH, parents: [BRANCH], message })]);
    expect(await store.append(LOG, 2, entry('late'))).toBe('taken');
    expect(await texts(store, 1)).toEqual(['b', '', '', '']);
    expect(await store.append(LOG, 5, entry('c'))).toBe('stored');
    expect(await texts(open(url), 4)).toEqual(['', 'c']);
  });

  test("a person's merge keeps the entries where they are", async () => {
    const { url, path } = create();
    const store = open(url);
    await fill(store, 0, ['a', 'b', 'c']);
    const mine = commit(path, { like: BRANCH, parents: [`${BRANCH}~2`], message: 'mine' });
    git(path, ['update-ref', BRANCH, commit(path, { like: BRANCH, parents: [mine, BRANCH], message: 'Merge' })]);
    expect(await texts(store)).toEqual(['a', 'b', 'c', '']);
    expect(await texts(open(url))).toEqual(['a', 'b', 'c', '']);
  });

  test('a rolled-back, rewritten or wiped branch is read as it now is', async () => {
    const { url, path } = create();
    const cacheDir = scratch();
    const store = open(url, { cacheDir });
    const views = async (from) => [await texts(open(url, { cacheDir }), from), await texts(store, from)];
    await fill(store, 0, ['a', 'b', 'c']);
    git(path, ['update-ref', BRANCH, `${BRANCH}~2`]);
    expect(await views(2)).toEqual([[], []]);
    await fill(open(url), 1, ['x', 'y', 'z']);
    expect(await views(2)).toEqual(Array(2).fill(['y', 'z']));
    git(path, ['update-ref', '-d', BRANCH]);
    expect(await views(0)).toEqual([[], []]);
    await expect(store.append(LOG, 4, entry('lost'))).rejects.toMatchObject({ code: 'slot-gap' });
  });

  test('tags left by a wipe do not block the restore, and a moved tag shows', async () => {
    const { url, path } = create();
    const store = open(url);
    const entries = [entry('a'), entry('b', { signals: ['opened/t1'] })];
    await store.appendMany(LOG, 0, entries);
    git(path, ['update-ref', '-d', BRANCH]);
    expect(await store.appendMany(LOG, 0, entries)).toBe(2);
    const tag = git(path, ['tag', '--points-at', BRANCH]);
    git(path, ['tag', '--force', tag, `${BRANCH}~1`]);
    expect(await store.signals.list(LOG)).toEqual([{ slot: 0, name: 'opened/t1' }]);
    await store.signals.add(LOG, [{ slot: 1, name: 'opened/t1' }]);
    expect(await store.signals.list(LOG)).toEqual([{ slot: 1, name: 'opened/t1' }]);
  });

  test("writing and erasing leave others' refs alone", async () => {
    const { url, path } = create();
    const store = open(url);
    await store.append(`${LOG}x`, 0, entry('neighbour', { signals: ['opened/t1'] }));
    git(path, ['branch', 'main', `${BRANCH}x`]);
    git(path, ['tag', 'v1', 'main']);
    const before = git(path, ['show-ref']);
    await store.append(LOG, 0, entry('a', { signals: ['opened/t1'] }));
    git(path, ['gc']);
    await store.erase(LOG);
    expect(git(path, ['show-ref'])).toBe(before);
  });

  test('an oversized entry is cut, loose or packed', async () => {
    const { url, path } = create();
    await open(url).append(LOG, 0, entry('', { bytes: Buffer.alloc(3 * LIMITS.entryBytes, 'x') }));
    const lengths = async () => (await texts(open(url))).map((text) => text.length);
    expect(await lengths()).toEqual([LIMITS.entryBytes + 1]);
    git(path, ['gc']);
    expect(await lengths()).toEqual([LIMITS.entryBytes + 1]);
  });
});

describe('a folder', () => {
  const plant = (path, age) => {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, '');
    utimesSync(path, new Date(Date.now() - age), new Date(Date.now() - age));
  };

  test.each([
    ['old', 60_000],
    ['future-dated', -3_600_000],
  ])("a killed writer's %s lock stops nobody, and the race still has one winner", async (_name, age) => {
    const { url, path } = bareRepository();
    const leftovers = [`${BRANCH}.lock`, `${BRANCH}+staged-1.lock`].map((name) => join(path, name));
    for (const file of leftovers) plant(file, age);
    const results = await Promise.all(['a', 'b', 'c'].map((text) => open(url).append(LOG, 0, entry(text))));
    expect(results.sort()).toEqual(['stored', 'taken', 'taken']);
    expect(leftovers.filter(existsSync)).toEqual([]);
  });

  test('its hooks run, and a stale lock is cleared there too', async () => {
    const { url, path } = bareRepository();
    mkdirSync(join(path, 'hooks'));
    writeFileSync(join(path, 'hooks/pre-receive'), '#!/bin/sh\n[ ! -e closed ] || ! echo "hub is closed"\n', {
      mode: 0o755,
    });
    plant(join(path, `${BRANCH}.lock`), 60_000);
    const store = open(url);
    expect(await store.append(LOG, 0, entry('a'))).toBe('stored');
    writeFileSync(join(path, 'closed'), '');
    await expect(store.append(LOG, 1, entry('b'))).rejects.toMatchObject({
      fault: 'denied',
      message: expect.stringContaining('hub is closed'),
    });
  });

  test('a long log is packed', async () => {
    const { url, path } = bareRepository();
    const store = open(url);
    const list = Array.from({ length: 260 }, (_, slot) => `entry ${slot}`);
    await fill(store, 0, list);
    await store.close();
    expect(git(path, ['count-objects'])).toMatch(/^0 objects/);
    expect(await texts(open(url))).toEqual(list);
  });

  test('a missing or damaged repository is an error, not an empty log', async () => {
    const { url, path } = bareRepository();
    const store = open(url);
    await fill(store, 0, ['a']);
    const oid = git(path, ['rev-parse', `${BRANCH}:entry`]);
    rmSync(join(path, 'objects', oid.slice(0, 2), oid.slice(2)));
    await expect(texts(store)).rejects.toThrow(/damaged: object \w+ is missing/);
    rmSync(path, { recursive: true });
    await expect(texts(store)).rejects.toMatchObject({ fault: 'missing' });
    await expect(store.append(LOG, 0, entry('a'))).rejects.toMatchObject({ fault: 'missing' });
    expect(existsSync(path)).toBe(false);
  });

  test('createGitRepository takes only a new or empty folder', () => {
    const folder = scratch();
    expect(createGitRepository(`file://${folder}/deep/hub.git`)).toBe(true);
    expect(createGitRepository(join(folder, 'deep/hub.git'))).toBe(false);
    expect(() => createGitRepository(folder)).toThrow(/not a git repository/);
    expect(createGitRepository(scratch())).toBe(true);
    expect(createGitRepository('git@127.0.0.1:hub.git')).toBe(false);
  });

  test('names cannot leave their place', async () => {
    const store = open(bareRepository().url);
    await expect(store.append('../main', 0, entry('a'))).rejects.toMatchObject({ code: 'bad-name' });
    await expect(store.append(LOG, 0, entry('a', { signals: ['../../x'] }))).rejects.toMatchObject({
      code: 'bad-name',
    });
    expect(await texts(store)).toEqual([]);
  });
});
