import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { machine } from '../support/cli.ts';
import { codeBlocks, runScript } from '../support/docs.ts';

const linesIn = (block) => block.split('\n').filter((line) => line.startsWith('ringi '));

async function reader(agents = []) {
  const operator = machine();
  const write = (file, text) => writeFileSync(join(operator.cwd, file), text, { mode: 0o755 });
  const prints = (event) => `#!/bin/sh\necho '${JSON.stringify(event)}'`;
  write('claude', prints({ type: 'result', result: 'Yes.' }));
  write('codex', prints({ type: 'item.completed', item: { type: 'agent_message', text: '{"role":"doubter"}' } }));
  for (const program of ['gemini', 'npm']) write(program, '#!/bin/sh');
  await operator.json(['room', 'create', 'backend']);
  for (const agent of agents) await operator.chat(agent).json(['join', 'local', 'backend', '--as', agent]);

  /** Runs the lines with their placeholders filled in, and returns what the last printed. */
  async function follow(lines, fill = {}) {
    let printed;
    for (const line of lines) {
      const command = Object.entries(fill).reduce((text, [from, to]) => text.replace(from, to), line);
      const chat = /# as (\w+)/.exec(line)?.[1] ?? (/^ringi (agent|join)/.test(line) ? 'dev' : undefined);
      const env = { ...operator.env, PATH: `${operator.cwd}:/usr/bin:/bin`, ...(chat && { RINGI_SESSION: chat }) };
      printed = await runScript({ cwd: operator.cwd, env }, command);
    }
    return printed;
  }
  const idFrom = async (line, fill) => /\b[0-9a-f]{8}\b/.exec(await follow([line], fill))[0];
  return { operator, write, follow, idFrom };
}

test('budgets.md', async () => {
  const { follow, idFrom } = await reader(['bob']);
  const [create, send, ...rest] = codeBlocks('docs/budgets.md', 'sh').flatMap(linesIn);
  const grant = await idFrom(create);
  const task = await idFrom(send, { '7c1e': grant });
  await follow(rest, { '<task>': task, '<grant>': grant, '<new grant>': await idFrom(create) });
  expect(await follow(['ringi grants'])).toMatch(new RegExp(`${grant} +revoked`));
});

test('decisions.md', async () => {
  const { write, follow, idFrom } = await reader(['dev', 'qa', 'lead']);
  const [[propose, ...review], delegate] = codeBlocks('docs/decisions.md', 'sh').map(linesIn);
  write('authority.json', codeBlocks('docs/decisions.md', 'json')[0]);
  await follow(delegate);
  expect(await follow(review, { '3f2a': await idFrom(propose) })).toMatch(/approved.*qa: approve/s);
});

test('watchers.md', async () => {
  const { operator, follow } = await reader();
  await follow(['ringi watch backend/ci --join --once --exec true', 'ringi send --to ci -m Test']);
  await follow(codeBlocks('docs/watchers.md', 'sh').flatMap(linesIn), { 'ringi watch': 'ringi watch --once' });
  expect((await operator.json(['runs'])).runs).toMatchObject([
    { seat: 'ci', outcome: 'ok' },
    { seat: 'bob', host: 'claude', outcome: 'ok' },
  ]);
  expect((await operator.json(['inbox'])).messages).toMatchObject([{ subject: 'Exit 0', files: [{ path: 'log' }] }]);
});

test('conversations.md, minds.md, lenses.md and brief.md', async () => {
  const { operator, write, follow } = await reader();
  const pages = ['conversations', 'minds', 'lenses', 'brief'];
  const [plan, steering, ...rest] = pages.flatMap((page) => codeBlocks(`docs/${page}.md`, 'sh')).map(linesIn);
  for (const file of ['question.md', 'bo.md']) write(file, 'Tabs or spaces?');
  write('release.json', codeBlocks('docs/lenses.md', 'json')[0]);
  expect(await follow(plan)).toContain('nothing was started');

  // The first turn stops its driver, which leaves a conversation to steer.
  write('gemini', '#!/bin/sh\n[ -e began ] && exit; touch began; kill $PPID; sleep 600');
  await expect(follow(['ringi convene -m Q --with gemini,codex --turns 3 --name talk --yes'])).rejects.toThrow(
    'stopped',
  );
  const lifted = steering.flatMap((line) =>
    line.startsWith('ringi halt') ? [line, 'ringi halt --lift --room talk'] : line,
  );
  expect(await follow(lifted, { '<room>': 'talk' })).toMatch(/talk +ended/);

  await follow(rest.flat(), { 'my-room': 'backend' });
  expect((await operator.json(['lens', 'list'])).lenses).toMatchObject([{ title: 'Briefing by ada' }]);
});
