import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { openHub } from '../../packages/cli/src/index.ts';
import { machine } from '../support/cli.ts';
import { apiClient, serve, servedRoom } from '../support/serve.ts';
import { eventually } from '../support/waiting.ts';

async function overMcp(client, name, input) {
  const response = await client.request('/mcp', {
    method: 'POST',
    headers: { 'content-type': 'application/json', accept: 'application/json, text/event-stream' },
    body: JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/call', params: { name, arguments: input } }),
  });
  return response.text();
}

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
    ['thread', { message }],
  ];
  for (const [name, input] of calls)
    expect(await ana.call(name, input)).toMatchObject({ status: 400, error: { code: 'too-many' } });
  expect(await overMcp(ana, 'search', { words: ['note'], limit: 0 })).toContain('too-many');

  const { messages: start } = await ana.call('thread', { message, limit: 500 });
  const { messages: end } = await ana.call('thread', { message, after: start.at(-1).position });
  expect([...start, ...end].map(({ id }) => id)).toEqual(room.messages.thread(message).map(({ id }) => id));
  expect(await ana.call('read', { message })).toMatchObject({ replies: { length: 500 }, notes: { length: 1 } });
  expect(room.messages.replies(message)).toHaveLength(520);
  expect(await ana.call('inbox', { limit: 0 })).toMatchObject({ messages: { length: 500 }, rest: 21 });
  expect(await ana.call('inbox', { limit: 0 })).toMatchObject({ messages: { length: 21 }, rest: 0 });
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
  let output = '';
  server.child.stderr.on('data', (text) => {
    output += text;
  });
  const ana = apiClient(server.url, token);

  const answers = [
    JSON.stringify(await ana.call('log')),
    JSON.stringify(await ana.call('verify')),
    JSON.stringify(await ana.call('send', { subject: 'Hello' })),
    await overMcp(ana, 'send', { subject: 'Hello' }),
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
  await eventually(() => output).toContain(operator.home);
});
