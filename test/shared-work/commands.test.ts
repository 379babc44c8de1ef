import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { localRoom, machine, scratch } from '../support/cli.ts';
import { git } from '../support/git-server.ts';
import { jsonl, makeRepository, remoteRoom, writeFiles } from './support.ts';

const subjects = ({ tasks }) => tasks.map(({ subject }) => subject);

test('a backlog is checked whole, sent once, and may grow', async () => {
  const { operator } = await localRoom(['a']);
  writeFiles(operator.cwd, { 'spec.md': 'The spec' });
  const lines = [
    { re: 'api', subject: 'Mind the cache' },
    { key: 'ui', subject: 'UI', after: 'api' },
    { key: 'api', subject: 'API', attach: 'spec.md', data: { area: 'x\nserver' } },
    { subject: 'Good night', claimable: false },
  ];
  const send = (more = [], ...flags) => [
    ['send', '--jsonl', '-', '--claimable', ...flags],
    { stdin: jsonl([...lines, ...more]) },
  ];
  for (const [wrong, cause] of [
    [{ subject: 'x', to: 'nobody' }, 'is not a member'],
    [{ subject: 'x', after: 'apl' }, 'no line has the key "apl"'],
    [{ subject: 'x', re: 'ui', state: 'completed' }, 'may not move'],
    [{ subject: 'x', attach: 'gone.md' }, 'does not exist'],
  ]) {
    expect((await operator.fails(...send([wrong]))).message).toMatch(
      new RegExp(`^Line 5: .*${cause}.*Nothing was sent`),
    );
  }
  expect(await operator.json(...send([], '--dry-run'))).toMatchObject({ lines: 4, sent: 4 });
  expect((await operator.json(['log'])).messages).toEqual([]);

  const { ids } = await operator.json(...send());
  const head = await operator.json(['head']);
  expect(await operator.json(...send())).toMatchObject({ sent: 0, ids });
  expect(await operator.json(['head'])).toEqual(head);
  expect(await operator.text(['cat', ids[2], 'spec.md'])).toBe('The spec');
  expect((await operator.json(['search', 'serv'])).messages).toMatchObject([{ id: ids[2] }]);
  await operator.json(['send', '--jsonl', '-'], { stdin: jsonl([{ subject: 'Docs', after: ['ui'] }]) });
  expect((await operator.json(['tasks'])).tasks.map(({ blockedBy }) => blockedBy)).toEqual([[], [ids[2]], [ids[1]]]);
  expect(
    await operator.fails(['send', '--jsonl', '-'], { stdin: jsonl([{ key: 'ui', subject: 'Other' }]) }),
  ).toMatchObject({ code: 'key-reused' });
});

test('a long backlog is checked to its last line, also where the key is due to be rotated', async () => {
  const { operator, guest } = await remoteRoom('SQLite', 1);
  await (await guest('a')).json(['leave']);
  const chain = Array.from({ length: 2500 }, (_, n) => ({
    key: n,
    subject: `Step ${n}`,
    after: n ? n - 1 : null,
    assign: 'operator',
    task: true,
  }));
  const send = (...more) => [['send', '--jsonl', '-'], { stdin: jsonl([...chain, ...more]) }];
  const finish = (re) => ({ re, subject: 'Done', state: 'completed' });
  expect(await operator.fails(...send(finish(0), finish(2)))).toMatchObject({
    code: 'blocked',
    line: 2502,
  });
  expect(await operator.json(...send(finish(0), finish(1)))).toMatchObject({ sent: 2502 });
});

test('work is claimed, handed in as a diff, applied, and stopped cleanly at a conflict', async () => {
  const { operator, a, b } = await localRoom(['a', 'b']);
  const { cwd } = operator;
  makeRepository(cwd, { file: 'start\n' });
  const offer = async (subject, ...flags) => (await operator.json(['send', '--claimable', '-m', subject, ...flags])).id;
  const [left, right] = [await offer('Left'), await offer('Right')];
  await offer('Last', '--after', `${left.slice(0, 8)},${right}`);
  expect(subjects(await a.json(['agent', 'tasks', '--ready']))).toEqual(['Left', 'Right']);
  expect(await a.fails(['agent', 'send', '-m', 'Nothing', '--diff'])).toMatchObject({ code: 'no-change' });
  for (const [chat, text] of [
    [a, 'left\n'],
    [b, 'right\n'],
  ]) {
    const { task } = await chat.json(['agent', 'claim', '--next']);
    writeFiles(cwd, { file: text });
    await chat.json(['agent', 'reply', '--diff', task.id, '-m', 'Done', '--state', 'completed']);
  }
  git(cwd, ['checkout', '-q', '.']);

  const { exit, message, hint } = await operator.fails(['apply', '--done', '--branch', 'night']);
  expect([exit, message]).toEqual([
    1,
    expect.stringContaining('file was changed in the same place. night has the 1 before it'),
  ]);
  expect(git(cwd, ['status', '--porcelain'])).toBe('');
  expect(await operator.text(['apply', right])).toContain('Applied 1 patch to the working tree');
  expect(readFileSync(join(cwd, 'file'), 'utf8')).toBe('right\n');
  git(cwd, ['checkout', '-qf', 'night']);
  writeFiles(cwd, { file: 'both\n' });
  git(cwd, ['commit', '-qam', 'Merge', .../`(--trailer) (\S+)`/.exec(hint).slice(1)]);
  expect(await operator.json(['apply', '--done', '--branch', 'night'])).toMatchObject({
    applied: [],
    present: [left, right],
  });
});

test('a revised patch is not taken for the one that was committed, and a conflict names its real file', async () => {
  const { operator, a } = await localRoom(['a']);
  const { cwd } = operator;
  makeRepository(cwd, { file: 'start\n' });
  const { id } = await operator.json(['send', '--task', '--to', 'a', '-m', 'Fix it']);
  const handIn = async (files) => {
    writeFiles(cwd, files);
    git(cwd, ['add', '.']);
    writeFiles(cwd, { 'my fix.patch': `${git(cwd, ['diff', '--cached']).trim()}\n` });
    await a.json(['agent', 'reply', id, '-m', 'Here', '--attach', 'my fix.patch']);
    git(cwd, ['reset', '-q', '--hard']);
    git(cwd, ['clean', '-qf']);
  };
  const apply = ['apply', id, '--branch', 'night'];
  await handIn({ file: 'fixed\n' });
  await operator.json(apply);
  await handIn({ file: 'fixed\n', test: 'added\n' });
  expect(await operator.json(apply)).toMatchObject({ applied: [{ task: id }], present: [] });
  expect(git(cwd, ['show', 'night:test'])).toContain('added');
  await handIn({ file: 'otherwise\n' });
  expect((await operator.fails(apply)).hint).toContain(" 'my fix.patch' | git apply");
});

test('a diff holds neither a home that lies in the repository nor attachments saved to be read', async () => {
  const folder = scratch();
  const operator = machine({ folder, env: { RINGI_HOME: join(folder, 'work/.ringi') } });
  makeRepository(operator.cwd, { 'src/spec.md': 'The spec' });
  await operator.json(['room', 'create', 'r']);
  const { id } = await operator.json(['send', '-m', 'Read this', '--attach', 'src/spec.md']);
  for (const cwd of [operator.cwd, join(operator.cwd, 'src')]) await operator.json(['get', id], { cwd });
  writeFiles(operator.cwd, { 'ringi-notes/new': 'new\n' });
  const sent = await operator.json(['send', '-m', 'Done', '--diff']);
  expect((await operator.text(['cat', sent.id, 'change.patch'])).match(/^\+\+\+ .*/gm)).toEqual([
    '+++ b/ringi-notes/new',
  ]);
});

test.each(['\n', '\r\n', '\r'])(
  'the first line of a message file is its subject, when lines end in %j',
  async (end) => {
    const { operator } = await localRoom();
    await operator.json(['send', '-F', '-'], { stdin: ['', 'Subject ', ' ', '  one', 'two'].join(end) });
    expect((await operator.json(['log'])).messages).toMatchObject([{ subject: 'Subject', body: `  one${end}two` }]);
  },
);

test('the brief says what needs the operator, and why work is stuck', async () => {
  const { operator, a } = await localRoom(['a']);
  const lines = [['broken'], ['unclear'], ['fine'], ['next', 'broken'], ['later', 'next']].map(([key, after]) => ({
    key,
    subject: key,
    after,
  }));
  const { ids } = await operator.json(['send', '--jsonl', '-', '--claimable'], { stdin: jsonl(lines) });
  for (const [state, why] of [
    ['failed', 'No compiler'],
    ['input-required', 'Which \x1b[31mport?'],
    ['completed', 'Done'],
  ]) {
    const { task } = await a.json(['agent', 'claim', '--next']);
    await a.json(['agent', 'reply', task.id, '--state', state, '-m', why]);
  }
  expect(await a.fails(['agent', 'claim', '--next'])).toMatchObject({ exit: 1, code: 'nothing-ready' });
  await a.json(['agent', 'propose', '-m', 'More money', '--decider', 'operator', '--budget', 'usd=5']);
  await operator.json(['room', 'create', 'quiet']);
  const { rooms } = await operator.json(['brief', '--all-rooms']);
  expect(rooms.find(({ room }) => room === 'r')).toMatchObject({
    needsYou: { proposals: [{ subject: 'More money' }], parked: [{ id: ids[1] }], mail: [] },
    failed: [{ id: ids[0], why: { subject: 'No compiler' } }],
    blocked: [{ stuckOn: [ids[0]] }, { stuckOn: [ids[0]] }],
    done: [{ id: ids[2] }],
  });
  const text = await operator.text(['brief', '--all-rooms', '--since', '0s']);
  expect(text).toMatch(/Which \\u001b\[31mport.*No compiler/s);
  expect(text).not.toContain('Done (');
  await operator.json(['retry', ids[0], '--room', 'r']);
  await operator.json(['release', ids[1], '--room', 'r']);
  expect(subjects(await a.json(['agent', 'tasks', '--ready']))).toEqual(['unclear', 'broken']);
});

test('the brief of a long night shows its newest mail and its early failure', async () => {
  const { operator, a } = await localRoom(['a']);
  const done = (key, state) => [
    { key, subject: key, task: true, assign: 'a', to: 'operator' },
    { re: key, subject: state, state, to: 'operator' },
  ];
  const night = Array.from({ length: 1100 }, (_, n) => done(`t${n}`, n ? 'completed' : 'failed')).flat();
  await a.json(['agent', 'send', '--jsonl', '-'], {
    stdin: jsonl([...night, { subject: 'Look here', to: 'operator' }]),
  });
  expect(await operator.text(['brief'])).toMatch(/Look here.*Failed \(1\).*Done \(1000\+\).*and 985\+ more/s);
});

test('the board keeps to the schema of its room, and a status shows in members and where', async () => {
  const { operator, a } = await localRoom(['a']);
  await a.json(['agent', 'status', 'Busy', '-m', 'Parsing']);
  expect(await operator.text(['where'])).toMatch(/a +busy .*Parsing/);
  await a.json(['agent', 'status', 'free']);
  expect((await operator.json(['members'])).members.at(-1)).toMatchObject({ id: 'a', state: 'idle' });

  writeFiles(operator.cwd, { 'schema.json': '\uFEFF{"additionalProperties": {"type": "number"}}\r\n' });
  await operator.json(['room', 'create', 'numbers', '--board-schema', 'schema.json']);
  expect(await operator.json(['board', 'set', 'x', '-1'])).toMatchObject({ value: -1, version: 1 });
  expect(await operator.fails(['board', 'patch', '{"x": 2, "y": "two"}'])).toMatchObject({
    exit: 1,
    path: '/y',
  });
  expect(await operator.fails(['board', 'delete', 'x', '--if-version', '2'])).toMatchObject({ exit: 5 });
  for (const command of [
    ['board', 'set', 'x'],
    ['send', '-m', 'Id', '--data'],
  ])
    expect(await operator.fails([...command, '{"ids": [1234567890123456789]}'])).toMatchObject({
      code: 'inexact-number',
    });
  expect((await operator.json(['board'])).entries).toMatchObject([{ key: 'x', value: -1 }]);
});
