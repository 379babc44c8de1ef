import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { localRoom, machine, REPOSITORY, subjects } from './support/cli.ts';

const REVIEW = join(REPOSITORY, 'packages/core/test/review-1.json');

it('hands a task to an agent and gets its patch back', async () => {
  const operator = machine();
  const codex = operator.chat('a');
  await operator.json(['room', 'create', 'Fix-Badge']);
  const seat = await codex.json(['join', 'local', 'fix-badge', '--as', 'codex', '--scope', 'implement; no commits']);
  expect(seat).toMatchObject({ agent: 'codex', room: 'fix-badge', session: 'a', scope: 'implement; no commits' });
  const task = await operator.json(['send', '--task', '--assign', 'codex', '-m', 'Fix the badge']);
  expect(await codex.json(['agent', 'inbox'])).toMatchObject({
    rest: 0,
    messages: [
      {
        id: task.id,
        from: 'operator',
        to: ['codex'],
        kind: 'task',
        state: 'submitted',
        trust: 'operator',
        hop: 0,
        re: null,
      },
    ],
  });
  const patch = Buffer.from([0, 255, 13, 10]);
  writeFileSync(join(codex.cwd, 'fix.patch'), patch);
  const done = await codex.json([
    'agent',
    'reply',
    task.id.slice(0, 4),
    '-m',
    'Done',
    '--state',
    'completed',
    '--attach',
    'fix.patch',
  ]);

  expect(await operator.json(['read', task.id])).toMatchObject({
    readBy: ['codex'],
    replies: [{ id: done.id, trust: 'peer' }],
  });
  expect((await operator.run(['cat', done.id, 'fix.patch'])).bytes).toEqual(patch);
  expect((await operator.json(['tasks'])).tasks).toEqual([]);
  expect((await operator.json(['tasks', '--all'])).tasks).toMatchObject([{ state: 'completed', assignees: ['codex'] }]);
  expect(await operator.text(['where'])).toMatch(/1 completed/);
  expect(await operator.text(['signals'])).toMatch(/state\.completed +ok/);
  expect(await operator.json(['signals', '-n', '1'])).toMatchObject({ signals: [{ status: 'ok' }], rest: 2 });
  const exported = (await operator.text(['export'])).trim().split('\n');
  expect(await operator.json(['export'])).toEqual({ messages: exported.map((line) => JSON.parse(line)) });
  expect(await operator.text(['export', '--format', 'md'])).toContain('Fix the badge');
  expect(await operator.json(['verify', '--head', (await operator.json(['head'])).hash])).toMatchObject({
    ok: true,
    voids: 0,
    alarms: [],
  });
  expect((await operator.run(['verify', '--head', 'f'.repeat(64)])).code).toBe(6);

  await operator.json(['room', 'archive', 'fix-badge']);
  expect(await codex.fails(['agent', 'send', '-m', 'late'])).toMatchObject({ exit: 1, code: 'archived' });
  expect(subjects(await operator.json(['inbox']))).toEqual(['Done']);
  expect(await operator.fails(['room', 'delete', 'fix-badge'])).toMatchObject({ exit: 2 });
  await operator.json(['room', 'delete', 'fix-badge', '--yes']);
  await operator.json(['room', 'create', 'fix-badge']);
  expect(subjects(await operator.json(['log']))).toEqual([]);
});

it('deletes a room with the archives that `forget` made of it, and no others', async () => {
  const { operator } = await localRoom();
  await operator.json(['send', '-m', 'confidential']);
  await operator.json(['forget', 'r']);
  await operator.json(['room', 'create', 'r2']);
  const { archives } = await operator.json(['forget', 'r2']);
  await operator.json(['room', 'delete', 'r', '--yes']);
  const files = readdirSync(operator.home, { recursive: true }).map((path) => join(operator.home, path));
  expect(files.filter((path) => statSync(path).isFile() && readFileSync(path).includes('confidential'))).toEqual([]);
  expect(files).toContain(archives[0]);
});

it('returns text exactly as it was typed', async () => {
  const { operator } = await localRoom();
  const texts = [
    '`id` $(id) $HOME',
    `"double" 'single' \\n`,
    '👩‍💻 ñ',
    '- item',
    '--json',
    '007',
    '1e3',
    'true',
    ' padded ',
  ];
  for (const text of texts) await operator.json(['send', '-m', text, '-m', text]);
  const long = `${'é\r\n'.repeat(15 * 1024)}\n`;
  await operator.json(['send', '-m', 'long', '-F', '-'], { stdin: long });
  await operator.json(['send', '-F', '-'], { stdin: '\ufeffFirst line\r\n\r\n  the rest\n' });
  const { messages } = await operator.json(['log', '-n', '0']);
  expect(messages.map(({ subject, body }) => [subject, body])).toEqual([
    ...texts.map((text) => [text, text]),
    ['long', long],
    ['First line', '  the rest\n'],
  ]);
});

it('keeps control characters off the terminal, and says how to read a cut body', async () => {
  const { operator, a } = await localRoom(['a']);
  await a.json(['agent', 'send', '-m', '\x1b]0;title\x07\u202e', '-m', 'x'.repeat(9000)]);
  for (const args of [['log'], ['log', '--all'], ['where'], ['export', '--format', 'md']]) {
    expect(await operator.text(args)).not.toMatch(new RegExp(['\x1b', '\x07', '\u202e'].join('|')));
  }
  expect(await operator.text(['inbox'])).toMatch(/ringi read [0-9a-f]{8}/);
});

it('gives each chat in one directory its own mail, and keeps a joined one from writing as the operator', async () => {
  const { operator, a, b } = await localRoom(['a', 'b']);
  await operator.json(['send', '--to', 'a', '-m', 'for a']);
  await operator.json(['send', '--to', 'B', '-m', 'for b']);
  expect(subjects(await a.json(['agent', 'inbox']))).toEqual(['for a']);
  expect(subjects(await operator.json(['agent', 'inbox'], { env: { CODEX_THREAD_ID: 'b' } }))).toEqual(['for b']);
  expect(subjects(await b.json(['agent', 'inbox']))).toEqual([]);
  for (const stranger of [operator.chat('c'), operator]) {
    expect(await stranger.fails(['agent', 'inbox'])).toMatchObject({
      code: 'not-joined',
      hint: expect.stringContaining('ringi join'),
    });
  }
  for (const args of [['send', '-m', 'x'], ['inbox'], ['room', 'create', 'other'], ['room', 'remove', 'b']]) {
    expect(await a.fails(args)).toMatchObject({ exit: 1, code: 'joined-chat' });
  }
  expect(await a.fails(['agent', 'room', 'remove', 'b'])).toMatchObject({ code: 'operator-only' });
});

it('hands a seat on only when no live chat holds it', async () => {
  const { operator, a } = await localRoom(['a']);
  const next = operator.chat('next');
  expect(await next.json(['continue'])).toEqual({ seats: [{ seat: 'local:r/a', heldBy: 'chat' }] });
  expect(await next.fails(['continue', 'r/a'])).toMatchObject({ code: 'seat-held' });
  await a.json(['stop']);
  await operator.json(['send', '--to', 'a', '-m', 'while stopped']);
  expect(await a.fails(['agent', 'inbox'])).toMatchObject({ code: 'stopped' });
  expect(await next.json(['continue', 'local:r/a'])).toMatchObject({
    agent: 'a',
    unanswered: [{ subject: 'while stopped' }],
  });
  expect(await a.fails(['agent', 'whoami'])).toMatchObject({ code: 'not-joined' });
  await next.json(['leave']);
  expect(await operator.fails(['send', '--to', 'a', '-m', 'x'])).toMatchObject({ message: '"a" has left r.' });

  const { session } = await operator.json(['join', 'local', 'r', '--as', 'gemini']);
  expect(await operator.json(['agent', 'whoami', '--session', session])).toMatchObject({ agent: 'gemini' });
  await operator.json(['sessions', 'forget', session]);
  expect(await operator.json(['sessions'])).toEqual({ sessions: [] });
});

it('names the cause of bad input, and stores nothing', async () => {
  const { operator } = await localRoom(['codex'], ['--max-members', '2']);
  const { id } = await operator.json(['send', '--task', '--to', 'codex', '-m', 'work']);
  const before = await operator.json(['head']);
  writeFileSync(join(operator.cwd, 'f'), 'x');
  writeFileSync(join(operator.cwd, 'p.json'), readFileSync(REVIEW, 'utf8').replace('state:accepted', 'state:acepted'));
  const cases = [
    [['send', '--to', 'codx', '-m', 'x'], 1, /"codx" is not a member.*Members: codex, operator/],
    [['reply', id, '--state', 'finished', '-m', 'x'], 1, /no state "finished".*completed/],
    [['reply', id, '--state', 'completed', '-m', 'x'], 1, /"state:\*" of a2a-1 allows assignee/],
    [['hub', 'amend', '-m', 'x', '--attach', 'p.json:profiles/review-1.json'], 1, /unknown state "acepted"/],
    [['send', '-m', 'x', '--attach', 'f:../up'], 1, /not a safe attachment path/],
    [['send', '-m', 'x', '--attach', 'f:.git/config'], 1, /not a safe attachment path/],
    [['send', '-m', 'x', '--attach', 'missing'], 1, /Cannot read missing/],
    [['send', '-m', 'x'.repeat(70_000)], 1, /64 KiB.*--attach/],
    [['send', '-m', 'x', '-F', '/dev/zero'], 1, /64 KiB/],
    [['send', '-m', 'x', '--attach', join(operator.home, 'hubs/local/root.key')], 1, /private keys/],
    [['send', '-m', 'x', '--attach', '..'], 1, /hubs holds ringi's private keys/],
    [['send'], 2, /empty/],
    [['send', '--to', 'codex', '-m', 'x', '--key', '--private'], 2, /--key needs a value/],
    [['send', '--to', '-m', 'x'], 2, /--to needs a value/],
    [['send', '-m', 'x', '--session', ''], 2, /--session is empty/],
    [['agent', 'send', '-m', 'x', '--session', 'codex', '--room', 'other'], 2, /acts only in that room/],
    [['stamp', id, 'aprove'], 2, /is one of approve, object, abstain.*Did you mean approve/],
    [['status'], 2, /needs free or busy/],
    [['--bogus'], 2, /ringi has no option --bogus/],
    [['join', 'r', '--as', 'x'], 2, /needs a hub and a room/],
    [['join', 'invitation.txt'], 1, /Cannot read invitation.txt: it does not exist/],
    [['read', 'abcd1234'], 1, /No message abcd1234 is in the room r\./],
    [['sned', '-m', 'x'], 2, /Did you mean `send`/],
    [['room', 'craete', 'x'], 2, /Did you mean `room create`/],
    [['send', '-m', 'x', '--asign', 'codex'], 2, /Did you mean --assign/],
    [['join', 'local', 'r', '--as', 'operator'], 2, /reserved/],
    [['join', 'local', 'r', '--as', 'third'], 1, /is full/],
    [['wait', '--max', '0'], 3, /No mail/],
  ];
  for (const [args, exit, pattern] of cases) {
    const error = await operator.fails(args);
    expect([error.exit, `${error.message} ${error.hint}`]).toEqual([exit, expect.stringMatching(pattern)]);
  }
  expect(await operator.json(['head'])).toEqual(before);
});

it('takes lists with commas or repeated, a room as it is shown, and text that looks like a flag', async () => {
  const { operator, a } = await localRoom(['a']);
  const { settings } = await operator.json(['hub', 'amend', '-m', 'x', '--set', 'a=1,b=2, or 3', '--set', 'c=4']);
  expect(settings).toEqual({ a: '1', b: '2, or 3', c: '4' });
  const { grant } = await operator.json(['grant', 'create', '-m', 'x', '--budget', 'runs=5', '--budget', 'usd=2']);
  expect(grant.budget).toMatchObject({ runs: 5, usd: 2 });
  await a.json(['agent', 'send', '--room', 'local:R', '-m', '--to', '--key=--private']);
  expect(subjects(await operator.json(['log', '-n', '1', '--room', 'local:r']))).toEqual(['--to']);
});

it('shows what a proposal asks for wherever it is read', async () => {
  const { operator, dev, lead } = await localRoom(['dev', 'lead']);
  const asking = ['-m', 'Migrate', '--decider', 'lead', '--reviewers', 'operator', '--due', '2h'];
  const { id } = await dev.json(['agent', 'propose', ...asking, '--budget', 'runs=20,usd=30']);
  expect(await lead.text(['agent', 'inbox'])).toMatch(
    /proposal · asks for runs=20,usd=30 · lead decides · to be stamped by operator before \d{4}-/,
  );
  expect(await operator.text(['inbox'])).toContain('asks for runs=20,usd=30  lead decides');
  expect((await operator.json(['read', id])).message.asks).toMatchObject({ budget: { runs: 20, usd: 30 } });
});

it('lists a task without a subject by its first line, unless it is private', async () => {
  const { operator } = await localRoom(['a']);
  const lines = [{ body: 'Fix it\nsoon' }, { body: 'Secret', private: true }];
  const stdin = lines.map((line) => JSON.stringify(line)).join('\n');
  await operator.json(['send', '--jsonl', '-', '--task', '--to', 'a'], { stdin });
  expect(await operator.text(['tasks'])).toMatch(/Fix it\n.*\(private\)\n$/);
});

it('does not call a stopped wait a timeout', async () => {
  const { operator, a } = await localRoom(['a']);
  const waiting = a.start(['agent', 'wait']);
  // Only a chat that is inside `wait` answers.
  await operator.json(['ping', 'a', '--max', '30']);
  waiting.child.kill('SIGINT');
  expect((await waiting.done).stderr).toContain('The wait was stopped');
});

it('never repurposes a folder, and names a home that it cannot write', async () => {
  const operator = machine();
  writeFileSync(join(operator.cwd, 'notes.txt'), '');
  expect(await operator.fails(['room', 'create', 'r'], { env: { RINGI_HOME: operator.cwd } })).toMatchObject({
    code: 'not-a-home',
  });
  const home = join(operator.cwd, 'notes.txt', 'home');
  expect(await operator.fails(['room', 'create', 'r'], { env: { RINGI_HOME: home } })).toMatchObject({
    message: `cannot write ${home}`,
    hint: expect.stringContaining('writable_roots'),
  });
  const refusing = operator.start(['room', 'create', 'r'], { env: { RINGI_HOME: '/proc/ringi/home' } });
  expect((await refusing.done).stderr).toContain('cannot write /proc/ringi/home');
  expect(existsSync(join(operator.folder, '.ringi'))).toBe(false);
  await operator.json(['room', 'create', 'r'], { env: { RINGI_HOME: '~/other' } });
  expect(existsSync(join(operator.folder, 'other/hubs'))).toBe(true);
});

it('keeps a home that is inside a project out of its diffs', async () => {
  const operator = machine();
  const options = { env: { RINGI_HOME: join(operator.cwd, '.ringi') } };
  spawnSync('git', ['init'], { cwd: operator.cwd, env: operator.env });
  writeFileSync(join(operator.cwd, 'new.txt'), 'work');
  await operator.json(['room', 'create', 'r'], options);
  const { id } = await operator.json(['send', '-m', 'x', '--diff'], options);
  const [{ path }] = (await operator.json(['read', id], options)).message.files;
  expect((await operator.text(['cat', id, path], options)).match(/^diff --git .*/gm)).toEqual([
    'diff --git a/new.txt b/new.txt',
  ]);
});

it('runs a room under a profile from a file', async () => {
  const operator = machine();
  await operator.json(['hub', 'amend', '-m', 'Reviews', '--attach', `${REVIEW}:profiles/review-1.json`]);
  await operator.json(['room', 'create', 'r', '--profile', 'review-1']);
  const [author, critic] = [operator.chat('author'), operator.chat('critic')];
  await author.json(['join', 'local', 'r', '--as', 'author']);
  await critic.json(['join', 'local', 'r', '--as', 'critic']);
  const { id } = await operator.json([
    'send',
    '--task',
    '--assign',
    'author',
    '--roles',
    'critic=reviewer',
    '-m',
    'Patch',
  ]);
  expect(await author.fails(['agent', 'reply', id, '--state', 'accepted', '-m', 'mine'])).toMatchObject({
    code: 'not-allowed',
  });
  await critic.json(['agent', 'reply', id, '--state', 'accepted', '-m', 'good']);
  expect((await operator.json(['tasks', '--all'])).tasks).toMatchObject([
    { state: 'accepted', roles: { critic: 'reviewer' } },
  ]);
});

it('saves a folder without following links or overwriting', async () => {
  const { operator } = await localRoom();
  const at = (...parts) => join(operator.cwd, ...parts);
  for (const folder of ['src/deep', 'src/.git', 'linked', 'elsewhere']) mkdirSync(at(folder), { recursive: true });
  for (const file of ['src/a,b.txt', 'src/deep/c', 'src/.git/config']) writeFileSync(at(file), file);
  const { id } = await operator.json(['send', '-m', 'tree', '--attach', 'src']);
  expect((await operator.json(['get', id, '-o', 'out'])).files.map((file) => file.path)).toEqual([
    'src/a,b.txt',
    'src/deep/c',
  ]);
  writeFileSync(at('out/src/deep/c'), 'mine');
  expect(await operator.fails(['get', id, '-o', 'out'])).toMatchObject({ code: 'would-overwrite' });
  expect(readFileSync(at('out/src/deep/c'), 'utf8')).toBe('mine');
  expect(await operator.fails(['get', id, '-o', 'src/deep/c'])).toMatchObject({ code: 'in-the-way' });
  symlinkSync(at('elsewhere'), at('linked/src'));
  expect(await operator.fails(['get', id, '-o', 'linked', '--force'])).toMatchObject({ code: 'in-the-way' });
  expect(await operator.fails(['send', '-m', 'x', '--attach', 'linked'])).toMatchObject({ code: 'not-a-file' });
  expect(statSync(join(operator.home, 'hubs/local/root.key')).mode & 0o777).toBe(0o600);
});

it('wakes `wait` and `where --follow` on new mail', async () => {
  const { operator, a } = await localRoom(['a']);
  const waiting = a.start(['agent', 'wait', '--json']);
  const following = operator.start(['where', '--follow', '--json']);
  await expect.poll(following.output, { timeout: 30_000 }).toContain('"room":"r"');
  await operator.json(['send', '--to', 'a', '-m', 'wake up']);
  expect(subjects(JSON.parse((await waiting.done).stdout))).toEqual(['wake up']);
  await expect.poll(following.output, { timeout: 30_000 }).toContain('wake up');
  following.child.kill('SIGINT');
  expect((await following.done).code).toBe(0);
});

it('leaves mail unread when its reader has gone', async () => {
  const { operator, a } = await localRoom(['a']);
  await operator.json(['send', '--to', 'a', '-m', 'keep me']);
  const reading = a.start(['agent', 'inbox']);
  reading.child.stdout.destroy();
  await reading.done;
  expect(subjects(await a.json(['agent', 'inbox']))).toEqual(['keep me']);
});

it('completes commands and flags in bash', async () => {
  const operator = machine();
  const script = await operator.text(['completion', 'bash']);
  const bin = join(REPOSITORY, 'packages/cli/dist/ringi.cjs');
  const complete = (line) => {
    const program = `ringi() { node "$BIN" "$@"; }\n${script}\nCOMP_POINT=\${#COMP_LINE}; _ringi; echo "\${COMPREPLY[*]}"`;
    return spawnSync('bash', ['-c', program], {
      env: { ...operator.env, BIN: bin, COMP_LINE: line },
      encoding: 'utf8',
    }).stdout.trim();
  };
  expect(['ringi room cr', 'ringi agent inb', 'ringi send --ass'].map(complete)).toEqual([
    'create',
    'inbox',
    '--assign',
  ]);
});

it("briefs an agent on its own work first, however much of the others' is older", async () => {
  const { operator, a } = await localRoom(['a', 'b']);
  const others = Array.from({ length: 2001 }, (_, n) => ({ subject: `Other ${n}`, to: 'b' }));
  const lines = [
    { subject: 'Assigned', to: 'a' },
    ...others,
    { subject: 'Labelled', to: 'b', roles: { a: 'reviewer' } },
  ];
  await operator.json(['send', '--jsonl', '-', '--task'], {
    stdin: lines.map((line) => JSON.stringify(line)).join('\n'),
  });
  const { tasks, openTasks } = await a.json(['continue']);
  expect(openTasks).toBe(2003);
  expect(tasks.map(({ subject }) => subject)).toEqual([
    'Assigned',
    'Labelled',
    ...others.slice(0, 8).map(({ subject }) => subject),
  ]);
});
