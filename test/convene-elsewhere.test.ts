import { renameSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { convene, conversationOf, openHub, parseAgent, strategies } from '../packages/cli/src/index.ts';
import { machine } from './support/cli.ts';
import { mcpOverStdio } from './support/mcp.ts';
import { scriptedMinds } from './support/minds.ts';
import { until } from './support/waiting.ts';

const speakersOf = ({ transcript }) => transcript.map(({ speaker }) => speaker).join(' ');

test("the operator's MCP tools start a conversation only after a dry run, and it outlives the server", async () => {
  const operator = machine();
  const { starts, reached, write } = await scriptedMinds(operator, ['ada', 'bo'], { 'turn.1': 'await go; echo Tabs' });
  const { tools } = await (await mcpOverStdio(operator)).client.listTools();
  expect(JSON.stringify(tools)).not.toMatch(/convene|mind_/);

  const { call, fails, client } = await mcpOverStdio(operator, { flags: ['--operator'] });
  const request = { subject: 'Tabs or spaces?', with: ['ada', 'bo'], turns: 3 };
  const { plan, confirm } = await call('convene', request);
  expect(plan).toMatchObject({ strategy: 'sequential', budget: { runs: 3 } });
  expect((await fails('convene', { ...request, yes: true })).message).toContain('dry run');
  expect((await fails('convene', { ...request, turns: 50, yes: true, confirm })).message).toContain('dry run');
  expect([starts(), await call('convene_list')]).toEqual([[], { conversations: [] }]);

  const { conversation } = await call('convene', { ...request, yes: true, confirm });
  expect(conversation).toMatchObject({ state: 'open', driven: true });
  await reached('go');
  await call('convene_say', { room: conversation.room, text: 'Go on', next: 'ada' });
  await client.close();
  write('go');
  const show = async () => (await operator.json(['convene', 'show'])).conversation;
  await until(async () => !(await show()).driven);
  expect([(await show()).state, speakersOf(await show())]).toEqual(['ended', 'ada ada ada']);
});

test('on a sealed git hub, a turn that ends while the store is away is kept and not paid for again', async () => {
  const operator = machine();
  const remote = join(operator.folder, 'hub.git');
  await operator.json(['hub', 'create', 'team', '--url', remote]);
  const { starts, reached, write } = await scriptedMinds(operator, ['ada', 'bo'], { 'turn.2': 'await go; echo Kept' });
  const driver = operator.start(['convene', '-m', 'Q', '--with', 'ada,bo', '--turns', '3', '--yes']);
  await reached('go');
  renameSync(remote, `${remote}.away`);
  write('go');
  expect((await driver.done).code).not.toBe(0);
  renameSync(`${remote}.away`, remote);
  const { conversation } = await operator.json(['convene', 'resume']);
  expect(conversation.transcript.map(({ text }) => text)).toEqual(['ada says 1', 'Kept', 'bo says 3']);
  expect(starts()).toHaveLength(3);
});

test('the library runs a strategy of its own, built on a built-in one, and the command line reads it', async () => {
  const operator = machine();
  const hub = await openHub('local', { home: operator.home });
  onTestFinished(() => hub.close());
  const backwards = {
    name: 'backwards',
    summary: 'the roster, last to first',
    next: (situation) => strategies.sequential.next({ ...situation, roster: situation.roster.toReversed() }),
  };
  const speakers = ['a', 'b', 'c'].map((name) => ({ name, agent: parseAgent({ exec: 'echo words' }) }));
  const ended = await convene(hub, { subject: 'Q', speakers, strategy: backwards, turns: 4 });
  expect(speakersOf(ended)).toBe('c b a a');
  expect(conversationOf(await hub.room(ended.room))).toEqual(ended);
  expect((await operator.json(['convene', 'show'])).conversation).toMatchObject({
    strategy: 'backwards',
    state: 'ended',
  });
});
