import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { openHub } from '../../packages/cli/src/index.ts';
import { machine } from '../support/cli.ts';
import { apiClient, rpc, serve, servedRoom } from '../support/serve.ts';
import { eventually } from '../support/waiting.ts';

test('no answer lists more than 500, none passes for the whole, and pages reach everything', async () => {
  const { operator, ana } = await servedRoom(['ana']);
  const hub = await openHub('local', { home: operator.home });
  onTestFinished(() => hub.close());
  const room = await hub.room('r');
  const { id: message } = await room.send({ subject: 'note', to: ['ana'] });
  await Promise.all(Array.from({ length: 520 }, () => room.send({ subject: 'note', re: message, to: ['ana'] })));

  const calls = [
    ['log', { limit: 0 }],
    ['log', { limit: 1e6, all: true }],
    ['search', { words: ['note'], limit: 0 }],
  ];
  for (const [name, input] of calls)
    expect(await ana.call(name, input)).toMatchObject({ status: 400, error: { code: 'too-many' } });

  const { messages: start, next: after } = await ana.call('thread', { message });
  const { messages: end } = await ana.call('thread', { message, after });
  expect([...start, ...end].map(({ id }) => id)).toEqual(room.messages.thread(message).map(({ id }) => id));
  expect(await ana.call('read', { message })).toMatchObject({ replies: { length: 500 }, notes: { length: 1 } });
  expect(room.messages.replies(message)).toHaveLength(520);
  expect(await ana.call('inbox', { limit: 0 })).toMatchObject({ messages: { length: 500 }, rest: 21 });
  expect(await ana.call('inbox', { limit: 0 })).toMatchObject({ messages: { length: 21 }, rest: 0 });
});

test('`next` leads through the board, grants, proposals and tasks, and ends with the last page', async () => {
  const { operator, ana } = await servedRoom(['ana']);
  const hub = await openHub('local', { home: operator.home });
  onTestFinished(() => hub.close());
  const room = await hub.room('r');
  const subjects = Array.from({ length: 504 }, (_, index) => `é ${1000 + index}`);
  const forEach = (write) => Promise.all(subjects.map(write));
  await forEach((subject) => room.board.set(subject, 1));
  await forEach((subject) => room.send({ subject, claimable: true }));
  await forEach((subject) => room.decisions.createGrant({ subject, budget: { runs: 1 } }));
  const [first] = await forEach((subject) => room.decisions.propose({ subject, decider: 'operator' }));
  await room.decisions.decide(first.id, 'rejected', { subject: 'No' });

  async function pagesOf(name, list, input) {
    const { next, rest = 0, [list]: items } = await ana.call(name, input);
    const page = items.map(({ key, subject }) => key ?? subject);
    if (next !== undefined) return [page, ...(await pagesOf(name, list, { ...input, after: next }))];
    expect(rest).toBe(0);
    return [page];
  }
  const split = (all, size) => [all.slice(0, size), all.slice(size)];
  expect(await pagesOf('board', 'entries')).toEqual(split(subjects, 500));
  expect(await pagesOf('board', 'entries', { prefix: 'é 100', limit: 5 })).toEqual(split(subjects.slice(0, 10), 5));
  expect(await pagesOf('grants', 'grants')).toEqual(split(subjects, 500));
  expect(await pagesOf('proposals', 'proposals')).toEqual(split(subjects.slice(1), 500));
  expect((await pagesOf('proposals', 'proposals', { all: true })).flat()).toEqual([...subjects, ...subjects]);
  expect(await pagesOf('tasks', 'tasks', { limit: 252 })).toEqual(split(subjects, 252));

  expect((await operator.json(['grants'])).grants).toHaveLength(504);
  expect(await operator.text(['grants', '-n', '1'])).toMatch(/There are more: add --after \d+/);
});

test.each([
  ['store', /store\.db$/, 'is gone'],
  ['key file', /ana\.key$/, 'damaged-file'],
])("a damaged %s tells a token nothing of the server's files", async (_, pattern, sign) => {
  const operator = machine();
  await operator.json(['room', 'create', 'r']);
  const { token } = await operator.json(['token', 'create', 'r/ana']);
  const damaged = readdirSync(operator.home, { recursive: true }).filter((path) => pattern.test(path));
  expect(damaged).toHaveLength(1);
  writeFileSync(join(operator.home, damaged[0]), 'garbage'.repeat(1000));
  const server = await serve(operator);
  const ana = apiClient(server.url, token);

  const answers = [
    JSON.stringify(await ana.call('log')),
    JSON.stringify(await ana.call('verify')),
    JSON.stringify(await ana.call('send', { subject: 'Hello' })),
    await (await ana.post('/mcp', rpc('tools/call', { name: 'send', arguments: { subject: 'Hello' } }))).text(),
  ];
  if (sign === 'is gone') {
    const events = await ana.events();
    answers.push(JSON.stringify([await events.next(), await events.next()]));
    await events.close();
  }
  for (const answer of answers) {
    expect(answer).toContain(sign);
    expect(answer).not.toContain(operator.home);
  }
  await eventually(server.errors).toContain(operator.home);
});
