import { execFileSync } from 'node:child_process';
import {
  chmodSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { applyToBranch, applyToWorkingTree } from '../src/git/apply.ts';
import { baseOf, diffWorkingTree } from '../src/git/diff.ts';
import { locate } from '../src/git/locate.ts';
import type { Patch } from '../src/git/series.ts';
import { addWorktree, diffWorktree, removeWorktree } from '../src/git/worktree.ts';

const git = (cwd: string, ...args: string[]) =>
  execFileSync('git', ['-c', 'user.name=t', '-c', 'user.email=t@example.com', ...args], { cwd, stdio: 'pipe' })
    .toString()
    .trim();
const LINES = Array.from({ length: 12 }, (_, n) => `line ${n}\n`).join('');
const read = (...path: string[]) => readFileSync(join(...path), 'utf8');

function write(top: string, files: Record<string, string | Buffer>) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(top, path)), { recursive: true });
    writeFileSync(join(top, path), content);
  }
}

function project() {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'ringi git-')));
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  const top = join(root, 'repo');
  write(top, { 'src/a.txt': LINES, 'old.txt': 'old\n', '.gitignore': '*.log\n' });
  git(top, 'init', '-q', '-b', 'main');
  git(top, 'add', '.');
  git(top, 'commit', '-qm', 'Start');
  git(root, 'clone', '-q', top, 'clone');
  return { root, top, clone: join(root, 'clone') };
}

/** The result of a task that replaces one line, made in a worktree of `top`. */
async function result(top: string, task: string, from: string, to: string, ancestors: Patch[] = []): Promise<Patch> {
  const made = await addWorktree(top, join(top, '..', task), ancestors);
  if (!('worktree' in made)) throw new Error(made.conflict.reason);
  write(made.worktree.path, { 'src/a.txt': read(made.worktree.path, 'src/a.txt').replace(`${from}\n`, `${to}\n`) });
  const bytes = (await diffWorktree(made.worktree)) as Buffer;
  await removeWorktree(made.worktree);
  return {
    task,
    message: task,
    paths: ['change.patch'],
    subject: `Do ${task}`,
    author: 'ann',
    time: new Date(),
    read: async () => bytes,
    ancestors: () => ancestors,
  };
}

test('a diff carries untracked, binary and deleted files, and leaves the repository as it was', async () => {
  const { top, clone } = project();
  expect(await diffWorkingTree(top)).toBeUndefined();
  const binary = Buffer.from([0, 255, 13, 10, 1]);
  write(top, { 'src/a.txt': 'staged\n', 'new ü.bin': binary, 'debug.log': 'ignored' });
  git(top, 'add', 'src/a.txt');
  git(top, 'config', 'diff.noprefix', 'true');
  rmSync(join(top, 'old.txt'));
  const state = () => [readFileSync(join(top, '.git/index')), git(top, 'count-objects')];
  const before = state();
  const bytes = (await diffWorkingTree(join(top, 'src'))) as Buffer;
  expect(state()).toEqual(before);
  expect(baseOf(bytes)).toBe(git(top, 'rev-parse', 'HEAD'));

  execFileSync('git', ['apply'], { cwd: clone, input: bytes });
  expect(readFileSync(join(clone, 'new ü.bin'))).toEqual(binary);
  expect(read(clone, 'src/a.txt')).toBe('staged\n');
  expect(['old.txt', 'debug.log'].filter((name) => existsSync(join(clone, name)))).toEqual([]);
  await expect(diffWorkingTree(top, '--output=x')).rejects.toMatchObject({ code: 'unknown-base' });
});

test('patches apply in order beside uncommitted work, and applying them again changes nothing', async () => {
  const { top, clone } = project();
  const a = await result(top, 'a', 'line 1', 'one');
  const b = await result(top, 'b', 'one', 'ONE', [a]);
  expect(git(top, 'worktree', 'list').split('\n')).toHaveLength(1);
  write(clone, { 'src/a.txt': LINES.replace('line 9', 'mine') });
  expect((await applyToWorkingTree(clone, [a, b], { check: true })).steps).toHaveLength(2);
  expect(read(clone, 'src/a.txt')).not.toContain('ONE');
  await applyToWorkingTree(clone, [a, b]);
  expect(await applyToWorkingTree(clone, [a, b])).toEqual({ steps: [], present: [a, b] });
  expect(read(clone, 'src/a.txt')).toBe(LINES.replace('line 9', 'mine').replace('line 1', 'ONE'));
  expect(git(clone, 'diff', '--cached')).toBe('');
});

test('a conflict leaves the tree clean, and a branch stops before it', async () => {
  const { top, clone } = project();
  const patches = [await result(top, 'a', 'line 1', 'one'), await result(top, 'b', 'line 1', 'uno')];
  const conflict = { patch: patches[1], reason: 'src/a.txt was changed in the same place' };
  expect((await applyToWorkingTree(clone, patches)).conflict).toEqual(conflict);
  expect((await applyToBranch(clone, 'night', patches)).conflict).toEqual(conflict);
  expect(await addWorktree(clone, join(clone, '../w'), patches)).toEqual({ conflict });
  expect(git(clone, 'status', '--porcelain', '--branch')).toBe('## main...origin/main');
  expect(git(clone, 'log', '--format=%an %s', 'main..night')).toBe('ann Do a');

  git(clone, 'switch', '-q', 'night');
  git(clone, 'commit', '-q', '--allow-empty', '-m', 'By hand', '-m', 'Ringi-Patch: b');
  const series = await applyToBranch(clone, 'night', [...patches, await result(top, 'c', 'line 8', 'eight')]);
  expect(series.present).toEqual(patches);
  expect(read(clone, 'src/a.txt')).toContain('eight');
  expect(git(clone, 'status', '--porcelain')).toBe('');
});

test('a patch merges three ways even when the file it started from was never on this machine', async () => {
  const { top, clone } = project();
  const a = await result(top, 'a', 'line 0', 'zero');
  const b = await result(top, 'b', 'line 11', 'eleven');
  const near = await result(top, 'near', 'line 4', 'four');
  const last = await result(top, 'last', 'line 6', 'six', [a, b]);
  expect((await applyToBranch(clone, 'night', [near, a, b, last])).conflict).toBeUndefined();
  expect(git(clone, 'show', 'night:src/a.txt')).toMatch(/zero.*four.*six.*eleven/s);
});

test('a patch never overwrites an ignored file', async () => {
  const { top, clone } = project();
  write(top, { 'keep.log': 'theirs\n' });
  git(top, 'add', '-f', 'keep.log');
  const bytes = (await diffWorkingTree(top)) as Buffer;
  write(clone, { 'keep.log': 'mine\n' });
  const patch = { ...(await result(top, 'a', 'line 1', 'one')), read: async () => bytes };
  await expect(applyToWorkingTree(clone, [patch])).rejects.toThrow('keep.log: already exists');
  expect(read(clone, 'keep.log')).toBe('mine\n');
});

test('a subfolder, a link, a worktree and a clone name a file alike', () => {
  const { root, top, clone } = project();
  symlinkSync(join(top, 'src'), join(root, 'link'));
  git(top, 'worktree', 'add', '-q', '--detach', join(root, 'tree'));
  const names = () => [
    locate(top, './src/../src/a.txt'),
    locate(join(top, 'src'), 'a.txt'),
    locate(root, 'link/a.txt'),
    locate(join(root, 'tree'), 'src/a.txt'),
    locate(clone, 'src/a.txt'),
  ];
  expect(names()).toEqual(Array(5).fill({ repo: top, path: 'src/a.txt' }));
  git(top, 'remote', 'add', 'origin', 'https://ann:secret@Example.com:8443/team/app.git/');
  expect(names()).toEqual(Array(5).fill({ repo: 'example.com/team/app', path: 'src/a.txt' }));
  for (const url of ['git@example.com:team/app.git', 'ssh://git@example.com:22/team/app']) {
    git(clone, 'remote', 'set-url', 'origin', url);
    expect(locate(clone, 'src').repo).toBe('example.com/team/app');
  }
  git(clone, 'config', 'ringi.repository', 'our app; forked');
  expect(locate(clone, '.')).toEqual({ repo: 'our app; forked', path: '**' });
  expect(['link', 'link/**/*.ts', 'link/new/'].map((typed) => locate(root, typed).path)).toEqual([
    'src/',
    'src/**/*.ts',
    'src/new/',
  ]);
});

test('a checkout hook that fails leaves no worktree behind', async () => {
  const { root, top } = project();
  write(top, { '.git/hooks/post-checkout': '#!/bin/sh\necho no lfs; exit 2\n' });
  chmodSync(join(top, '.git/hooks/post-checkout'), 0o755);
  await expect(addWorktree(top, join(root, 'w'), [])).rejects.toThrow('no lfs');
  expect([existsSync(join(root, 'w')), git(top, 'worktree', 'list').split('\n').length]).toEqual([false, 1]);
});
