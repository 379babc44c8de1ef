import { spawnSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { localRoom, machine, scratch } from '../support/cli.ts';
import { works } from '../support/programs.ts';
import { explained, smallDisk, subjectsSeenBy } from './support.ts';

const places = {
  'the local hub': () => [],
  'git in the home': () => ['--store', 'git'],
  'a shared SQLite file': (folder) => ['--url', `sqlite:${join(folder, 'store.db')}`],
  'a git remote': (folder) => ['--url', join(folder, 'remote.git')],
};

/** A room with one message. The small disk holds the home, or with `store` the hub's remote place. */
async function roomOnSmallDisk(place, { store = false } = {}) {
  const [operator, mount] = [machine(), scratch()];
  const disk = await smallDisk(mount, '4m');
  const options = { through: disk.through, env: store ? {} : { RINGI_HOME: join(mount, 'home') } };
  await operator.json(['hub', 'create', 'team', ...places[place](store ? mount : operator.folder)], options);
  await operator.json(['room', 'create', 'r'], options);
  await operator.json(['send', '-m', 'before'], options);
  return { operator, disk, options };
}

async function survivesFullDisk({ operator, disk, options }) {
  const file = join(operator.cwd, 'file');
  const [sent, failures] = [['before'], []];
  // Each amount of free space runs out at a later step of the send.
  for (const spare of [0, 32, 64, 96, 128, 176, 224, 288, 400]) {
    writeFileSync(file, crypto.getRandomValues(new Uint8Array(50_000)));
    disk.fill(spare);
    const ended = await operator.run(['--json', 'send', '-m', `${spare} KiB`, '--attach', file], options);
    if (ended.code === 0) sent.push(`${spare} KiB`);
    else failures.push(explained(ended));
    disk.free();
  }
  expect(failures.length).toBeGreaterThan(0);
  for (const { message, hint } of failures) expect(`${message} ${hint}`).toMatch(/space/i);
  await operator.json(['send', '-m', 'after'], options);
  expect(await subjectsSeenBy(operator, options)).toEqual([...sent, 'after']);
  expect(await operator.json(['verify'], options)).toMatchObject({ ok: true, voids: 0 });
}

describe.skipIf(!works('unshare', '-rm', 'true'))('a disk in trouble', () => {
  test.each(Object.keys(places))('with the home full and %s, a send counts or says why not', async (place) => {
    await survivesFullDisk(await roomOnSmallDisk(place));
  });

  test.each(['a shared SQLite file', 'a git remote'])('with %s full, a send counts or says why not', async (place) => {
    await survivesFullDisk(await roomOnSmallDisk(place, { store: true }));
  });

  test.each(Object.keys(places))('a read-only home with %s names the sandbox setting', async (place) => {
    const { operator, disk, options } = await roomOnSmallDisk(place);
    disk.remount('ro');
    for (const args of [
      ['send', '-m', 'refused'],
      ['room', 'create', 'other'],
      ['join', 'team', 'r', '--as', 'ana'],
    ]) {
      const error = explained(await operator.run(['--json', ...args], options));
      expect(error).toMatchObject({
        message: expect.stringContaining(`cannot write ${options.env.RINGI_HOME}`),
        hint: expect.stringContaining('writable_roots'),
      });
    }
    disk.remount('rw');
    expect(await subjectsSeenBy(operator, options)).toEqual(['before']);
  });

  test('a home without write permission says so, whether it is new or in use', async () => {
    const [{ operator: inUse }, fresh] = [await localRoom(), machine()];
    mkdirSync(fresh.home);
    for (const someone of [inUse, fresh]) {
      spawnSync('chmod', ['-R', 'a-w', someone.home]);
      onTestFinished(() => void spawnSync('chmod', ['-R', 'u+w', someone.home]));
      // In a user namespace of its own, not even root overrides permissions.
      const ended = await someone.run(['--json', 'room', 'create', 'other'], { through: ['unshare', '--user'] });
      expect(explained(ended)).toMatchObject({ code: 'home-unwritable', message: `cannot write ${someone.home}` });
    }
  });
});
