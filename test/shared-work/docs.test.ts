import { chmodSync, copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { machine, scratch } from '../support/cli.ts';
import { examplesIn, expectShown, pageText, runScript } from '../support/docs.ts';
import { git } from '../support/git-server.ts';
import { makeRepository, writeFiles } from './support.ts';

/** Stands in for Claude Code. Each task leaves a file named after its subject's last word. */
const CLAUDE = `#!/bin/sh
touch "$(sed -n 's/^| .* //p' | head -1).done"
echo '{"type":"result","subtype":"success","result":"Done","total_cost_usd":0.5,"usage":{"input_tokens":1}}'`;

/** Saves the page's files in `cwd`, and returns its scripts, each with the output that follows it, if any does. */
function examplesOf(page, cwd) {
  for (const [, name, content] of pageText(`docs/${page}`).matchAll(/ as `(\S+\.jsonl?)`.*?```jsonl?\n(.*?)```/gs))
    writeFiles(cwd, { [name]: content });
  const examples = examplesIn(`docs/${page}`);
  expect(examples.filter(({ shown }) => shown).length).toBeGreaterThan(0);
  return examples;
}

const run = async (someone, example) => expectShown(await runScript(someone, `exec 2>&1\n${example.script}`), example);

test('the overnight job runs as docs/backlog.md tells it', async () => {
  const shared = scratch();
  writeFiles(shared, { claude: CLAUDE });
  chmodSync(join(shared, 'claude'), 0o755);
  git(shared, ['init', '-q', '--bare', 'hub.git']);
  const [first, second] = [machine(), machine()];
  for (const { env } of [first, second]) env.PATH = `${shared}:${env.PATH}`;
  writeFiles(first.cwd, { 'ci.sh': '#!/bin/sh\ntest ! -e logo.done\n' });
  chmodSync(join(first.cwd, 'ci.sh'), 0o755);
  makeRepository(first.cwd, {});
  git(second.cwd, ['clone', '-q', first.cwd, '.']);

  for (const { script, ...output } of examplesOf('backlog.md', first.cwd)) {
    let typed = script
      .replace('git@example.com:you/hub.git', join(shared, 'hub.git'))
      .replace('git switch', 'git switch -q')
      .replace('ringi watch', 'ringi watch --once');
    if (typed.includes('7c1e')) typed = typed.replace('7c1e', (await first.json(['grants'])).grants[0].id);
    if (typed.includes('4f2a')) typed = typed.replace('4f2a', (await first.json(['brief'])).rooms[0].failed[0].id);
    const elsewhere = script.startsWith('# On the second machine');
    if (elsewhere) copyFileSync(join(first.folder, 'invitation.txt'), join(second.folder, 'invitation.txt'));
    await run(elsewhere ? second : first, { script: typed, ...output });
  }
  expect(git(first.cwd, ['ls-files', '*.done'])).toBe('badge.done\ncolumn.done\ncount.done');
});

test('the examples on rooms, the board, reservations and profiles run as they are printed', async () => {
  const operator = machine();
  git(operator.cwd, ['init', '-q']);
  for (const page of ['rooms.md', 'board.md', 'reservations.md', 'profiles.md'])
    for (const example of examplesOf(page, operator.cwd)) await run(operator, example);
});
