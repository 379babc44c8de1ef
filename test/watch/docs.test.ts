import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { machine } from '../support/cli.ts';
import { codeBlocks, followPage, runScript } from '../support/docs.ts';

/** The room `backend`, on a machine where scripts stand in for the programs that the pages start. */
async function reader() {
  const operator = machine();
  const write = (file, text) => writeFileSync(join(operator.cwd, file), text, { mode: 0o755 });
  const prints = (event) => `#!/bin/sh\necho '${JSON.stringify(event)}'`;
  write('claude', prints({ type: 'result', result: 'Yes.' }));
  write('codex', prints({ type: 'item.completed', item: { type: 'agent_message', text: 'No.' } }));
  for (const program of ['gemini', 'npm']) write(program, '#!/bin/sh');
  write('question.md', 'Tabs or spaces?');
  operator.env.PATH = `${operator.cwd}:/usr/bin:/bin`;
  await operator.json(['room', 'create', 'backend']);
  return operator;
}

const seat = (operator, agent) => operator.json(['watch', `backend/${agent}`, '--join', '--once', '--exec', 'true']);
const once = (line) => line.replace('ringi watch', 'ringi watch --once');

test('the examples of budgets.md run as they are printed', async () => {
  const operator = await reader();
  await seat(operator, 'bob');
  for (const agent of ['dev', 'qa', 'lead'])
    await operator.chat(agent).json(['join', 'local', 'backend', '--as', agent]);
  expect(await followPage(operator, 'docs/budgets.md')).toMatch(/^Granted \w+: runs=20,.*usd=30/m);
  expect((await operator.json(['runs'])).runs).toMatchObject([{ seat: 'bob', tokens: 12_800, usd: 0.042 }]);
});

test("the examples of watchers.md run as they are printed, and so does the systemd unit's command", async () => {
  const operator = await reader();
  for (const agent of ['bob', 'ci']) await seat(operator, agent);
  await operator.json(['send', '--to', 'bob,ci', '-m', 'Test']);
  await followPage(operator, 'docs/watchers.md', { adapt: once });
  expect((await operator.json(['inbox'])).messages).toMatchObject([{ subject: 'Exit 0', files: [{ path: 'log' }] }]);

  const grant = await operator.json(['grant', 'create', '-m', 'Funds', '--budget', 'runs=1']);
  await operator.json(['send', '--task', '--to', 'bob', '--grant', grant.id, '-m', 'Funded']);
  await runScript(operator, once(/^ExecStart=\S+ (.*)/m.exec(codeBlocks('docs/watchers.md', 'ini')[0])[1]));
  expect((await operator.json(['runs'])).runs).toMatchObject([
    { seat: 'bob', host: 'claude', outcome: 'ok' },
    { seat: 'ci', outcome: 'ok' },
    { seat: 'bob', host: 'claude', outcome: 'ok', grant: grant.id },
  ]);
});

test('the examples of conversations.md run as they are printed', async () => {
  const operator = await reader();
  expect(await followPage(operator, 'docs/conversations.md')).toMatch(/nothing was started.*Yes\..*No\./s);
  expect((await operator.json(['lens', 'list'])).lenses).toMatchObject([{ title: 'Briefing by ada' }]);
});
