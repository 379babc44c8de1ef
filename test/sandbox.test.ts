import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { OPERATIONS } from '../packages/cli/src/commands.ts';
import { parseCommand } from '../packages/cli/src/parse.ts';
import { localRoom, machine } from './support/cli.ts';
import { GIT_ENV, git, startGitServer } from './support/git-server.ts';
import { mcpOverStdio } from './support/mcp.ts';

/** An environment in which starting a process or opening a socket fails, and is noted in `attempts`. */
function sandbox({ folder }) {
  const [preload, attempts] = [join(folder, 'sandbox.cjs'), join(folder, 'attempts')];
  writeFileSync(
    preload,
    `const deny = (owner, ...names) => names.forEach((name) => { owner[name] = () => {
       require('fs').appendFileSync(${JSON.stringify(attempts)}, name + ' in ' + process.argv.slice(2).join(' ') + '\\n');
       throw Object.assign(new Error(name + ' EPERM'), { code: 'EPERM', syscall: name });
     }; });
     const processes = require('child_process');
     deny(processes.ChildProcess.prototype, 'spawn');
     deny(processes, 'spawnSync', 'execSync', 'execFileSync');
     deny(require('net').Socket.prototype, 'connect');
     deny(require('net').Server.prototype, 'listen');
     deny(require('dgram'), 'createSocket');
     deny(require('dns'), 'lookup');`,
  );
  return {
    env: { NODE_OPTIONS: `-r ${preload}` },
    attempts: () => (existsSync(attempts) ? readFileSync(attempts, 'utf8') : ''),
  };
}

test('on a local hub every agent command but --diff and apply needs no network, socket or child process', async () => {
  const { operator, b } = await localRoom(['b']);
  const a = operator.chat('a');
  const { env, attempts } = sandbox(a);
  git(a.cwd, ['init', '--quiet']);
  writeFileSync(join(a.cwd, 'notes.md'), 'Notes');
  writeFileSync(join(a.cwd, 'backlog.jsonl'), '{"subject":"From a file"}\n');
  const covered = new Set(['apply']);
  const words = (line) => line.match(/'[^']*'|\S+/g).map((word) => word.replace(/^'|'$/g, ''));
  const run = (line, how = 'json') => {
    covered.add(parseCommand(OPERATIONS, words(line)).operation.name);
    return a[how](words(line), { env });
  };
  const each = async (lines) => {
    for (const line of lines.split(/;|\n/)) await run(`agent ${line}`);
  };

  await run('join local r --as a');
  const { id } = await run('agent send --claimable --attach notes.md -m Work');
  await b.json(['agent', 'send', '--to', 'a', '-m', 'Hello']);
  await each(`wait; inbox; log; read ${id}; thread ${id}; cat ${id} notes.md; get ${id}; search work; tasks; profile
    take ${id}; claim --next; release ${id}; claim ${id}; reply ${id} --state failed -m No; retry ${id}
    send --jsonl backlog.jsonl; send --to b --private -m Secret; members; whoami; card -m Me; status busy
    board set k 1; board get k; board patch {"k":2}; board list; board schema; board delete k
    reserve src/**; reservations; unreserve; proposals; grants; runs; head; verify; signals; doctor`);
  await each(`lens set notes -F notes.md; lens show notes; lens list; lens retire notes; outbox list; repair`);
  for (const action of ['retry', 'get', 'discard'])
    expect((await run(`agent outbox ${action} ${id}`, 'fails')).code).toBe('not-found');
  const proposal = await b.json(['agent', 'propose', '--decider', 'operator', '--reviewers', 'a', '-m', 'Plan']);
  await each(`stamp ${proposal.id} approve -m Yes; propose --decider operator -m Mine`);
  expect((await run(`agent decide ${proposal.id} approved -m Yes`, 'fails')).exit).toBe(1);
  expect((await run('agent ping b --max 0.1', 'fails')).code).toBe('no-answer');
  for (const line of ['stop', 'continue', 'leave']) await run(line);

  expect(attempts()).toBe('');
  const forAgents = OPERATIONS.filter(({ access }) => access === 'member' || access === 'chat');
  expect(forAgents.map(({ name }) => name).filter((name) => !covered.has(name))).toEqual([]);
  // The sandbox is real: it stops what does need a process.
  await a.json(['join', 'local', 'r', '--as', 'c']);
  await a.fails(['agent', 'send', '--diff', '-m', 'Patch'], { env });
  expect(attempts()).toContain('spawn');
});

async function sandboxedChatOnGit() {
  const server = await startGitServer();
  onTestFinished(() => server.stop());
  const [operator, away] = [machine({ env: GIT_ENV }), machine({ env: GIT_ENV })];
  await operator.json(['hub', 'create', 'team', '--url', server.create().url]);
  await operator.json(['room', 'create', 'r']);
  const chat = away.chat('a');
  await chat.json(['join', (await operator.json(['room', 'invite', '--as', 'a'])).invitation]);
  const inside = { env: sandbox(chat).env };
  expect((await chat.json(['agent', 'send', '--to', 'operator', '-m', 'Out'], inside)).queued).toBe(true);
  await operator.json(['send', '--to', 'a', '-m', 'In']);
  const mailOf = async (who, args, options?) =>
    (await who.json([...args, '--peek'], options)).messages.map(({ subject }) => subject);
  return {
    away,
    chat,
    inside,
    out: () => mailOf(operator, ['inbox']),
    back: () => mailOf(chat, ['agent', 'inbox'], inside),
  };
}

test("the MCP server carries a sandboxed chat's mail both ways, and doctor explains the wait", async () => {
  const { away, chat, inside, out, back } = await sandboxedChatOnGit();
  const { findings } = JSON.parse((await chat.run(['agent', 'doctor', '--json'], inside)).stdout);
  const fixOf = (name) => findings.find(({ check, level }) => check === name && level !== 'ok').fix;
  for (const check of ['hub', 'outbox']) expect(fixOf(check)).toContain('--mcp');
  await mcpOverStdio(away);
  await expect.poll(out, { timeout: 60_000, interval: 1000 }).toEqual(['Out']);
  await expect.poll(back, { timeout: 60_000, interval: 1000 }).toEqual(['In']);
});

test('so does the hook', async () => {
  const { away, out } = await sandboxedChatOnGit();
  const stdin = JSON.stringify({ session_id: 'a', hook_event_name: 'Stop' });
  await expect.poll(() => away.text(['hook'], { stdin }), { timeout: 60_000, interval: 1000 }).toContain('1 unread');
  expect(await out()).toEqual(['Out']);
});
