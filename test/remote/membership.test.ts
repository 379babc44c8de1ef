import { readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { subjects } from '../support/cli.ts';
import { git, startGitServer } from '../support/git-server.ts';
import { until } from '../support/waiting.ts';
import { places } from './places.ts';
import { follow, invited, machineAt, team, writeIn } from './team.ts';

const PLACES = places();
const { 'a git path': _, ...DISTINCT } = PLACES;

const allFiles = (folder) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((item) => item.isFile())
    .map((item) => readFileSync(join(item.parentPath, item.name), 'latin1'))
    .join('\n');

describe.each(Object.entries(DISTINCT))('on %s', (_name, create) => {
  it('a member joins by key, and once removed reads nothing new', async () => {
    const place = await create();
    const { operator, hub } = await team(place, []);
    await operator.json(['send', '-m', 'BEFORE']);
    const terminal = machineAt(place);
    const b = terminal.chat('b');
    await follow(terminal, hub);
    const { key } = await b.json(['join', 'team', 'r', '--as', 'b']);
    expect(await terminal.json(['log'])).toMatchObject({ messages: [], notes: [expect.stringContaining('sealed')] });
    await operator.json(['room', 'admit', 'b', key]);
    expect(await operator.fails(['room', 'admit', 'c', key])).toMatchObject({ code: 'key-in-use' });
    expect(subjects(await b.json(['agent', 'log']))).toEqual(['BEFORE']);

    const { invitation } = await operator.json(['room', 'invite']);
    await operator.json(['room', 'remove', 'b']);
    await operator.json(['send', '-m', 'AFTER-removal', '--attach', writeIn(operator, 'f', 'AFTER-removal')]);
    expect(await b.fails(['agent', 'inbox'])).toMatchObject({
      message: expect.stringContaining('removed'),
      hint: expect.stringContaining(`room admit b ${key} --room r`),
    });
    expect(await b.fails(['join', invitation, '--as', 'back'])).toMatchObject({ code: 'invitation-cancelled' });
    expect(subjects(await terminal.json(['log']))).toEqual(['BEFORE']);
    // Its machine has fetched every slot and tried every key that it ever had.
    expect(await terminal.json(['head'])).toMatchObject(await operator.json(['head']));
    expect(allFiles(b.home)).toContain('BEFORE');
    expect(allFiles(b.home)).not.toContain('AFTER-removal');
  });

  it('a wrong URL, root key or genesis, a place in use and a used invitation each have their own error', async () => {
    const place = await create();
    const { operator, hub } = await team(place, []);
    const other = machineAt(place);
    const { root } = await other.json(['hub', 'create', 'mine']);
    const add = (url, ...anchor) => other.fails(['hub', 'add', 'team', url, '--root', ...anchor]);
    const typo = place.minio ? place.url.replace('rooms', 'roomz') : `${place.url}-typo`;
    expect(await add(typo, hub.root)).toMatchObject({ code: 'store-missing' });
    expect(await add(place.url, root)).toMatchObject({ code: 'wrong-root' });
    expect(await add(place.url, hub.root, '--genesis', 'f'.repeat(64))).toMatchObject({ exit: 6 });
    expect(await other.fails(['hub', 'create', 'team', '--url', place.url])).toMatchObject({ code: 'hub-exists' });
    if (place.minio) {
      const env = { AWS_SECRET_ACCESS_KEY: 'wrong' };
      expect(await other.fails(hub.add.split(' ').slice(1), { env })).toMatchObject({ code: 'store-denied' });
    }
    expect(readdirSync(join(other.home, 'hubs'))).toEqual(['mine']);
    const { invitation } = await operator.json(['room', 'invite']);
    await invited(place, operator, 'a', invitation);
    expect(await other.fails(['join', invitation, '--as', 'late'])).toMatchObject({ code: 'invitation-used' });
  });
});

it('credentials in a URL reach no output, invitation, backup or log', async () => {
  const server = await startGitServer({ login: 'amy:s3cr3t' });
  onTestFinished(() => server.stop());
  const { url, path } = server.create();
  const withLogin = (login) => url.replace('//', `//${login}@`);
  const [operator, other] = [machineAt({}), machineAt({})];
  const seen = [];
  async function run(who, args, code = 0) {
    const ended = await who.run(args);
    seen.push(ended.stdout, ended.stderr);
    expect(ended.code, ended.stderr).toBe(code);
    return ended;
  }
  expect((await run(operator, ['hub', 'create', 't', '--url', withLogin('amy:s3cr3t-not')], 1)).stderr).toMatch(
    /denied/,
  );
  await run(operator, ['hub', 'create', 't', '--store', 's3', '--url', withLogin('amy:s3cr3t')], 2);
  await run(operator, ['hub', 'create', 't', '--url', withLogin('amy:s3cr3t')]);
  await run(operator, ['room', 'create', 'r', '--plain']);
  for (const args of [['hub'], ['hub', '--json'], ['hub', 'show'], ['hub', 'backup', 'key'], ['where']])
    await run(operator, args);
  await run(operator, ['hub', 'copy', 't', server.create().url.replace('//', '//amy:s3cr3t@'), '--plain']);
  const { invitation } = await operator.json(['room', 'invite']);
  const denied = await run(other, ['--json', 'join', invitation, '--as', 'a'], 1);
  expect(JSON.parse(denied.stderr).error).toMatchObject({
    code: 'store-denied',
    hint: expect.stringContaining('--url'),
  });
  await run(other, ['join', invitation, '--as', 'a', '--url', withLogin('amy:s3cr3t')]);
  const stored = git(path, ['cat-file', '--batch-all-objects', '--batch']);
  await server.stop();
  await run(operator, ['verify'], 7);
  await run(operator, ['log']);
  const decoded = Buffer.from(invitation.split('.')[1], 'base64url').toString();
  expect(decoded).toContain(url);
  expect([...seen, decoded, stored, allFiles(operator.cwd)].join('\n')).not.toContain('s3cr3t');
});

it('an invitation expires, counts its uses, and can be read from a file as it was pasted', async () => {
  const place = await PLACES['shared SQLite']();
  const { operator } = await team(place, []);
  const brief = await operator.json(['room', 'invite', '--expires', '0.1s']);
  const twice = await operator.json(['room', 'invite', '--uses', '2']);
  const printed = await operator.text(['room', 'invite', '--as', 'named']);
  rmSync(operator.home, { recursive: true });
  const other = machineAt(place);
  await until(() => Date.now() > Date.parse(brief.expires));
  expect(await other.fails(['join', brief.invitation, '--as', 'x'])).toMatchObject({ code: 'invitation-expired' });
  const wrapped = `\ufeff${twice.invitation.replace(/.{70}/g, '$&\r\n')}\r\n`;
  for (const agent of ['a', 'b']) await other.json(['join', writeIn(other, 'invite.txt', wrapped), '--as', agent]);
  expect(await other.fails(['join', 'invite.txt', '--as', 'c'])).toMatchObject({ code: 'invitation-used' });
  expect(await other.json(['join', writeIn(other, 'saved.txt', printed)])).toMatchObject({ agent: 'named' });
});

it('a private message is read by its recipients and sender alone, even in a plain room', async () => {
  const place = await PLACES['a git path']();
  const { operator, a, b } = await team(place, ['a', 'b'], ['--plain']);
  const file = writeIn(a, 'HUSH-name', 'HUSH-content');
  const { id } = await a.json([
    'agent',
    'send',
    '--private',
    '--to',
    'b',
    '-m',
    'HUSH-1',
    '-m',
    'HUSH-2',
    '--attach',
    file,
  ]);
  for (const each of [a, b]) expect(await each.text(['agent', 'cat', id, file])).toBe('HUSH-content');
  expect(subjects(await b.json(['agent', 'inbox']))).toEqual(['HUSH-1']);
  expect(await operator.text(['read', id])).not.toContain('HUSH');
  expect(allFiles(operator.home) + (await place.everything())).not.toContain('HUSH');
});

it("a lost root key is restored from its backup, and a member's is replaced", async () => {
  const place = await PLACES['shared SQLite']();
  const { operator, a, hub } = await team(place, ['a']);
  await operator.json(['send', '--to', 'a', '-m', 'unread']);
  const { file } = await operator.json(['hub', 'backup', 'root.json']);
  expect(statSync(file).mode & 0o777).toBe(0o600);
  expect(await operator.fails(['hub', 'backup', 'root.json'])).toMatchObject({ code: 'file-exists' });
  expect(await operator.fails(['hub', 'backup', '-'])).toMatchObject({ exit: 2 });
  expect(await operator.chat('x').json(['join', 'team', 'r', '--as', 'x'])).toMatchObject({ agent: 'x' });
  expect(await operator.chat('x').fails(['hub', 'backup', 'other.json'])).toMatchObject({ code: 'joined-chat' });
  expect(await a.terminal.fails(['hub', 'backup', 'root.json'])).toMatchObject({ code: 'no-root-key' });
  rmSync(operator.home, { recursive: true });
  const saved = readFileSync(file, 'utf8');
  expect(await operator.fails(['hub', 'restore', '-'], { stdin: saved.slice(0, -20) })).toMatchObject({
    code: 'bad-backup',
  });
  await operator.json(['hub', 'restore', '-'], { stdin: `\ufeff${saved.replaceAll('\n', '\r\n')}` });
  await operator.json(['room', 'use', 'r']);

  const terminal = machineAt(place);
  const again = terminal.chat('a');
  await follow(terminal, hub);
  const { hint } = await again.fails(['join', 'team', 'r', '--as', 'a']);
  expect(await operator.json(hint.split('ringi ')[1].split(' '))).toMatchObject({ replaced: true });
  await operator.json(['send', '--to', 'a', '-m', 'NEW-key-only']);
  await again.json(['join', 'team', 'r', '--as', 'a']);
  expect(subjects(await again.json(['agent', 'inbox']))).toEqual(['unread', 'NEW-key-only']);
  expect((await a.fails(['agent', 'send', '-m', 'old key'])).exit).toBe(1);
  expect(allFiles(a.home)).not.toContain('NEW-key-only');
});
