import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { sqliteReplica } from '../../packages/store-sqlite/src/replica.ts';
import { localRoom } from '../support/cli.ts';
import { explained, subjectsSeenBy } from './support.ts';

const damages = {
  deleted: (path) => rmSync(path),
  emptied: (path) => truncateSync(path),
  'cut in half': (path) => truncateSync(path, statSync(path).size >> 1),
  overwritten: (path) => writeFileSync(path, readFileSync(path).fill('garbage')),
  'overwritten past its first page': (path) => writeFileSync(path, readFileSync(path).fill('garbage', 4096)),
};

async function roomWithMail() {
  const { operator, ana } = await localRoom(['ana']);
  await operator.json(['hub', 'use', 'local']);
  writeFileSync(join(operator.cwd, 'file'), 'attached');
  const { id } = await operator.json(['send', '--to', 'ana', '-m', 'before', '--attach', 'file']);
  const find = (pattern) =>
    join(
      operator.home,
      readdirSync(operator.home, { recursive: true }).find((path) => pattern.test(path)),
    );
  return { operator, ana, id, find };
}

/** Runs a command. If it fails, it must say why, and the command in its hint must make it work. */
async function recovers(operator, someone, args) {
  const ended = await someone.run(['--json', ...args]);
  if (ended.code === 0) return;
  const { hint } = explained(ended);
  const [, remedy] =
    /ringi ([a-z]+(?: use)?(?: <\w+>| r\b| local)?)/.exec(hint) ?? expect.fail(`No command in: ${hint}`);
  await operator.json(remedy.replace(/<\w+>/, remedy.startsWith('hub') ? 'local' : 'r').split(' '));
  await someone.json(args);
}

describe.each([
  ["a room's replica", /replicas\/r\..*\.db$/],
  ["the hub's replica", /replicas\/hub\.db$/],
  ['the store', /store\.db$/],
])('%s', (what, pattern) => {
  test.each(Object.keys(damages))('comes back when %s', async (damage) => {
    const { operator, ana, id, find } = await roomWithMail();
    const path = find(pattern);
    damages[damage](path);
    if (what === 'the store' && !['deleted', 'emptied'].includes(damage)) {
      expect(explained(await operator.run(['--json', 'send', '-m', 'lost'])).hint).toContain('move it away');
      rmSync(path);
    }
    await recovers(operator, operator, ['send', '--to', 'ana', '-m', 'after']);
    await recovers(operator, operator, ['room', 'list']);
    expect((await ana.json(['agent', 'inbox'])).messages.map(({ subject }) => subject)).toEqual(['before', 'after']);
    expect(await ana.text(['agent', 'cat', id, 'file'])).toBe('attached');
    expect(await operator.json(['verify'])).toMatchObject({ ok: true });
    await operator.json(['room', 'create', 'another']);
  });
});

describe.each(['emptied', 'cut in half'])('when %s', (damage) => {
  test.each([
    ['the current hub', /^current\.json$/],
    ['the current room', /local\/current\.json$/],
  ])('%s can be chosen again', async (_, pattern) => {
    const { operator, find } = await roomWithMail();
    damages[damage](find(pattern));
    await recovers(operator, operator, ['send', '-m', 'after']);
    expect(await subjectsSeenBy(operator)).toEqual(['before', 'after']);
  });

  test.each([
    ["a hub's settings", /hub\.json$/],
    ['the root key', /root\.key$/],
    ["an agent's key", /ana\.key$/],
    ['a session', /sessions\/ana\.json$/],
  ])('%s is named, and is never replaced behind your back', async (_, pattern) => {
    const { ana, find } = await roomWithMail();
    const path = find(pattern);
    const whole = readFileSync(path);
    damages[damage](path);
    const damaged = readFileSync(path);
    expect(explained(await ana.run(['--json', 'agent', 'send', '-m', 'lost'])).message).toContain(path);
    expect(readFileSync(path)).toEqual(damaged);
    writeFileSync(path, whole);
    expect((await ana.json(['agent', 'inbox'])).messages).toMatchObject([{ subject: 'before' }]);
  });
});

test('a copy of the home, put back over it, is not mixed with what came later', async () => {
  const { operator } = await localRoom();
  // A write of this size has the replica's write-ahead log copied into its file.
  const sendLarge = (subject) => {
    writeFileSync(join(operator.cwd, 'large'), Buffer.alloc(400_000, subject));
    return operator.json(['send', '-m', subject, '--attach', 'large']);
  };
  const copy = join(operator.folder, 'copy');
  await sendLarge('kept');
  cpSync(operator.home, copy, { recursive: true });
  await sendLarge('later');
  await operator.json(['send', '-m', 'last']);
  cpSync(copy, operator.home, { recursive: true });
  await operator.json(['send', '-m', 'after']);
  expect(await subjectsSeenBy(operator)).toEqual(['kept', 'after']);
});

describe("a replica's file beside the log of another time", () => {
  async function twoBackups() {
    const { operator } = await localRoom();
    const folder = join(operator.home, 'hubs/local/replicas');
    const path = join(
      folder,
      readdirSync(folder).find((name) => /^r\..*\.db$/.test(name)),
    );
    const backups = [];
    for (const subject of ['first', 'second']) {
      writeFileSync(join(operator.cwd, 'large'), Buffer.alloc(400_000, subject));
      await operator.json(['send', '-m', `${subject} large`, '--attach', 'large']);
      await operator.json(['send', '-m', subject]);
      backups.push({ '': readFileSync(path), '-wal': readFileSync(`${path}-wal`) });
    }
    return { operator, path, old: backups[0] };
  }
  const ALL = ['first large', 'first', 'second large', 'second'];

  test.each([
    ['file', ''],
    ['log', '-wal'],
  ])('is noticed when the %s is the older', async (_, suffix) => {
    const { operator, path, old } = await twoBackups();
    writeFileSync(path + suffix, old[suffix]);
    for (const command of ['log', 'verify'])
      expect(await operator.fails([command])).toMatchObject({ code: 'replica-damaged' });
    await recovers(operator, operator, ['verify']);
    expect(await subjectsSeenBy(operator)).toEqual(ALL);
  });

  test('is no damage when there is no log at all', async () => {
    const { operator, path, old } = await twoBackups();
    writeFileSync(path, old['']);
    rmSync(`${path}-wal`);
    expect(await subjectsSeenBy(operator)).toEqual(ALL);
  });
});

test('verify finds damage in a replica that no other command trips over', async () => {
  const { operator, find } = await roomWithMail();
  const path = find(/replicas\/r\..*\.db$/);
  sqliteReplica(path).close();
  // A key out of order hides its row.
  writeFileSync(path, readFileSync(path, 'latin1').replaceAll('member/ana', 'zember/ana'), 'latin1');
  await operator.json(['head']);
  expect(await operator.fails(['verify'])).toMatchObject({ code: 'replica-damaged' });
  await recovers(operator, operator, ['verify']);
  await operator.json(['send', '--to', 'ana', '-m', 'after']);
});

test('a backlog that is killed while it is checked leaves no file behind', async () => {
  const { operator } = await localRoom();
  const temporary = join(operator.folder, 'tmp');
  mkdirSync(temporary);
  // The second temporary folder is the check's, which then parses the lines again.
  const killer = `const fs = require('fs');
const [{ mkdtempSync }, { parse }] = [fs, JSON];
let folders = 0;
fs.mkdtempSync = (...args) => (folders++, mkdtempSync(...args));
JSON.parse = (text) => (folders === 2 && text.includes('line 500') && process.kill(process.pid, 'SIGKILL'), parse(text));`;
  writeFileSync(join(operator.cwd, 'killer.cjs'), killer);
  const stdin = Array.from({ length: 1001 }, (_, index) => `{"subject":"line ${index}"}`).join('\n');
  const env = { TMPDIR: temporary, NODE_OPTIONS: '-r ./killer.cjs' };
  expect(await operator.run(['send', '--jsonl', '-'], { stdin, env })).toMatchObject({ signal: 'SIGKILL' });
  expect(readdirSync(temporary)).toEqual([]);
});
