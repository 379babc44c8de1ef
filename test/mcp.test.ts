import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { OPERATIONS } from '../packages/cli/src/commands.ts';
import { localRoom, machine, subjects } from './support/cli.ts';
import { git } from './support/git-server.ts';
import { GENERATIONS, mcpOverStdio } from './support/mcp.ts';
import { eventually } from './support/waiting.ts';

describe.each(GENERATIONS)('the official client of %s', (generation) => {
  test('plays the local scenario against a CLI agent, and hears of new mail', async () => {
    const operator = machine();
    const desk = await mcpOverStdio(operator, { generation, flags: ['--operator'] });
    await desk.call('room_create', { name: 'fix-badge' });
    const codex = operator.chat('a');
    await codex.json(['join', 'local', 'fix-badge', '--as', 'codex']);

    const { client, call, subscribe, resource, updates } = await mcpOverStdio(operator, { generation });
    expect(client.getNegotiatedProtocolVersion()).toBe(generation);
    const { session, passSession } = await call('join', {
      hub: 'local',
      room: 'fix-badge',
      as: 'claude',
      scope: 'fix',
    });
    expect(passSession).toBe(true);
    const inbox = `ringi://inbox/${session}`;
    await subscribe(inbox);

    const body = '`a` $(b) "c" 🙂\n- 007';
    const task = await codex.json(['agent', 'send', '--task', '--assign', 'claude', '-m', 'Fix the badge', '-F', '-'], {
      stdin: body,
    });
    await eventually(() => updates).toEqual([inbox]);
    expect(subjects(await resource(inbox))).toEqual(['Fix the badge']);
    expect((await call('inbox', { session })).messages).toMatchObject([
      { id: task.id, from: 'codex', trust: 'peer', hop: expect.any(Number), body },
    ]);
    expect((await call('inbox', { session })).messages).toEqual([]);

    const files = [{ path: 'fix.patch', text: '+badge\n' }];
    const done = await call('reply', {
      session,
      message: task.id.slice(0, 6),
      subject: 'Done',
      state: 'completed',
      files,
    });
    expect((await codex.json(['agent', 'inbox'])).messages).toMatchObject([{ id: done.id, state: 'completed' }]);
    expect(await codex.text(['agent', 'cat', done.id, 'fix.patch'])).toContain('+badge');

    const review = await call('send', { session, task: true, assign: ['codex'], subject: 'Review it' });
    writeFileSync(join(operator.cwd, 'notes.md'), 'Fine');
    const waiting = call('wait', { session });
    await codex.json(['agent', 'reply', review.id, '-m', 'Approved', '--state', 'completed', '--attach', 'notes.md']);
    const [verdict] = (await waiting).messages;
    expect(
      await call('look', { session, command: 'cat', input: { message: verdict.id, path: 'notes.md' } }),
    ).toMatchObject({ text: 'Fine', trust: 'peer' });
    expect((await call('tasks', { session, all: true })).tasks.map(({ state }) => state)).toEqual([
      'completed',
      'completed',
    ]);
    await call('leave', { session });

    expect(await desk.call('where')).toMatchObject({ room: 'fix-badge', openTasks: 0 });
    expect(await desk.call('look', { command: 'signals' })).not.toHaveProperty('alarms.0');
    expect(await desk.call('look', { command: 'verify' })).toMatchObject({ ok: true });
    await desk.call('room_archive', { name: 'fix-badge' });
    expect((await codex.fails(['agent', 'send', '-m', 'Late'])).code).toBe('archived');
  });

  test('a cancelled wait leaves nothing locked, and the mail still comes', async () => {
    const { operator, a } = await localRoom(['a']);
    const { call } = await mcpOverStdio(a, { generation });
    const cancel = new AbortController();
    const waiting = call('wait', {}, { signal: cancel.signal });
    await call('tasks');
    cancel.abort();
    await expect(waiting).rejects.toThrow();
    await call('tasks');
    await operator.json(['send', '--to', 'a', '-m', 'After']);
    expect(subjects(await call('inbox'))).toEqual(['After']);
    expect(await call('wait', { max: 0.05 })).toEqual({ messages: [], rest: 0, timedOut: true });
    expect((await a.json(['agent', 'send', '-m', 'Free'])).queued).toBe(false);
  });
});

test('a page whose cancellation crossed it on the wire is given again', async () => {
  const { operator, a } = await localRoom(['a']);
  await operator.json(['send', '--to', 'a', '-m', 'Once']);
  const { child, output, done } = a.start(['mcp'], { stdin: null });
  const send = (message) => child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
  const inbox = async (id) => {
    send({ id, method: 'tools/call', params: { name: 'inbox' } });
    await eventually(() => output().split('\n').length).toBe(id + 1);
    return subjects(JSON.parse(output().split('\n')[id - 1]).result.structuredContent);
  };
  expect(await inbox(1)).toEqual(['Once']);
  send({ method: 'notifications/cancelled', params: { requestId: 1 } });
  expect(await inbox(2)).toEqual(['Once']);
  expect(await inbox(3)).toEqual([]);
  child.stdin.end();
  expect(await done).toMatchObject({ code: 0, stderr: '' });
});

test('an inbox of 1,000 comes in pages, each message once', async () => {
  const { operator, a } = await localRoom(['a']);
  const desk = await mcpOverStdio(operator, { flags: ['--operator'] });
  const sent = Array.from({ length: 1000 }, (_, index) => `${index}`);
  for (let from = 0; from < 1000; from += 10)
    await Promise.all(sent.slice(from, from + 10).map((subject) => desk.call('send', { to: ['a'], subject })));
  const { call } = await mcpOverStdio(a);
  let page = await call('inbox');
  expect([page.messages.length, page.rest]).toEqual([20, 980]);
  const seen = subjects(page);
  while (page.rest > 0) {
    page = await call('inbox', { limit: 0 });
    expect(page.messages.length).toBeLessThanOrEqual(100);
    seen.push(...subjects(page));
  }
  expect(seen.toSorted((x, y) => x - y)).toEqual(sent);
});

test('long texts share a page, and read gives the whole', async () => {
  const { a, b } = await localRoom(['a', 'b']);
  const { call } = await mcpOverStdio(a);
  const body = 'x'.repeat(60 * 1024);
  for (const subject of ['1', '2']) await call('send', { to: ['b'], subject, body });
  const [first] = (await call('inbox', { session: b.env.RINGI_SESSION })).messages;
  expect([first.body.length, first.cut]).toEqual([29_999, expect.stringContaining('read')]);
  expect((await call('read', { message: first.id })).message.body).toBe(body);
  await call('send', { to: ['b'], subject: body });
  await call('send', { to: ['b'], subject: 'data', data: body });
  const [titled, loaded] = (await call('inbox', { session: b.env.RINGI_SESSION })).messages;
  expect([titled.subject.length, loaded.data, loaded.cut]).toEqual([30_000, undefined, first.cut]);
});

test("a chat is known by its argument, then its host's per-call id, then its environment", async () => {
  const { operator } = await localRoom(['a', 'b', 'c']);
  const { call, fails } = await mcpOverStdio(operator, { env: { CLAUDE_CODE_SESSION_ID: 'c' } });
  const whoami = async (input, _meta) => (await call('look', { command: 'whoami', ...input }, { _meta })).agent;
  expect(await whoami({ session: 'a' }, { threadId: 'b' })).toBe('a');
  expect(await whoami({}, { threadId: 'b' })).toBe('b');
  expect(await whoami({}, { sessionID: 'a' })).toBe('a');
  expect(await whoami({})).toBe('c');
  expect((await fails('inbox', {}, { _meta: { threadId: 'stranger' } })).code).toBe('not-joined');
});

test("the operator's tools need --operator, and a joined chat cannot use them", async () => {
  const { operator, a } = await localRoom(['a']);
  const plain = await mcpOverStdio(operator);
  await expect(plain.call('room_create', { name: 'x' })).rejects.toThrow(/no tool/);
  expect((await plain.fails('act', { command: 'room create', input: { name: 'x' } })).code).toBe('usage');
  expect((await plain.fails('send', { subject: 'As the operator' })).code).toBe('not-joined');

  const { client, fails } = await mcpOverStdio(operator, { flags: ['--operator'] });
  const names = (await client.listTools()).tools.map(({ name }) => name);
  expect(names).toEqual(expect.arrayContaining(['room_create', 'room_invite', 'room_remove', 'room_archive']));
  expect((await fails('room_archive', { name: 'r', session: 'a' })).code).toBe('joined-chat');
  expect((await fails('send', { subject: 'Typo', session: 'aa' })).code).toBe('not-joined');
  expect((await a.json(['agent', 'log'])).messages).toEqual([]);
});

test("bad input is an error with a next step, and no tool reaches the server's files", async () => {
  const { a } = await localRoom(['a']);
  const { call, fails } = await mcpOverStdio(a);
  expect(await fails('send', { subject: 'x', to: ['nobody'] })).toMatchObject({
    hint: expect.stringContaining('operator'),
  });
  expect((await fails('send', { subject: 7 })).message).toContain('"subject" must be text');
  expect((await fails('send', { subject: 'x', attach: ['notes.md'] })).message).toContain('only on the command line');
  expect((await fails('look', { command: 'get' })).code).toBe('usage');
  expect((await fails('look', { command: 'take' })).code).toBe('usage');
  expect((await call('look', { command: 'help', input: { command: 'log' } })).properties).toHaveProperty(
    'before.description',
  );
  expect((await call('look', { command: 'log' })).messages).toEqual([]);
});

test('the default list is under 8 KB, and reaches every command that an agent has', async () => {
  const { client, fails } = await mcpOverStdio(machine());
  const list = await client.listTools();
  expect(Buffer.byteLength(JSON.stringify(list))).toBeLessThan(8000);
  for (const tool of list.tools) expect(tool.annotations, tool.name).toBeDefined();
  const fields = list.tools.flatMap(({ inputSchema }) => Object.values(inputSchema.properties));
  expect(fields.filter(({ type, items }) => type.includes('array') && !items)).toEqual([]);
  expect(list.tools.find(({ name }) => name === 'inbox').annotations).toEqual({
    destructiveHint: false,
    openWorldHint: false,
  });
  const reached = list.tools.map(({ name }) => name);
  for (const tool of ['look', 'act', 'board']) {
    const { hint } = await fails(tool, { [tool === 'board' ? 'action' : 'command']: '?' });
    reached.push(...hint.slice('It has: '.length, -1).split(', '));
  }
  const forAgents = OPERATIONS.filter(({ access, local }) => !local && access !== 'operator').map(({ name }) => name);
  expect(reached.toSorted()).toEqual([...forAgents, 'look', 'act', 'board'].sort());
});

test.each(GENERATIONS)(
  'claims, the board, reservations, proposals, status and search work in %s',
  async (generation) => {
    const { operator, a, b } = await localRoom(['a', 'b']);
    git(a.cwd, ['init', '--quiet']);
    const { call, fails, subscribe, updates, resource } = await mcpOverStdio(a, { generation });
    const { id } = await operator.json(['send', '--claimable', '-m', 'Paint the badge']);
    expect((await call('claim', { next: true })).task.id).toBe(id);
    expect((await call('search', { words: 'paint' })).messages[0].id).toBe(id);
    await call('status', { state: 'busy' });

    await subscribe('ringi://board');
    await b.json(['agent', 'board', 'set', 'plan', '{"step":1}']);
    await eventually(() => updates).toEqual(['ringi://board']);
    expect(JSON.stringify(await resource('ringi://board'))).toContain('{"step":1}');
    expect(JSON.stringify(await fails('board', { action: 'set', key: 'plan', value: 2, ifVersion: 0 }))).toContain(
      '"version":1',
    );

    await call('reserve', { paths: [join(a.cwd, 'src/**')] });
    expect((await b.fails(['agent', 'reserve', 'src/badge.ts'])).exit).toBe(5);
    await call('act', { command: 'unreserve' });

    const proposal = await call('propose', {
      subject: 'More',
      decider: 'operator',
      reviewers: ['b'],
      budget: 'runs=2',
    });
    await call('act', {
      session: 'b',
      command: 'stamp',
      input: { proposal: proposal.id, verdict: 'approve', subject: 'Yes' },
    });
    expect(JSON.stringify(await call('look', { command: 'proposals' }))).toContain('approve');
  },
);
