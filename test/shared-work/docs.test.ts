import { execFile } from 'node:child_process';
import { chmodSync, copyFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { BIN, machine, REPOSITORY, scratch } from '../support/cli.ts';
import { git } from '../support/git-server.ts';
import { makeRepository, writeFiles } from './support.ts';

/** Stands in for Claude Code. Each task leaves a file named after its subject's last word. */
const CLAUDE = `#!/bin/sh
touch "$(sed -n 's/^| .* //p' | head -1).done"
echo '{"type":"result","subtype":"success","result":"Done","total_cost_usd":0.5,"usage":{"input_tokens":1}}'`;

/** Saves the page's files in `cwd`, and returns its scripts, each with the output that follows it, if any does. */
function examplesOf(page, cwd) {
  const text = readFileSync(join(REPOSITORY, 'docs', page), 'utf8');
  for (const [, name, content] of text.matchAll(/ as `(\S+\.jsonl?)`.*?```jsonl?\n(.*?)```/gs))
    writeFiles(cwd, { [name]: content });
  const examples = [...text.matchAll(/```sh\n(.*?)```\n(?:\n```text\n(.*?)```)?/gs)];
  expect(examples.filter(([, , shown]) => shown).length).toBeGreaterThan(3);
  return examples.map(([, script, shown]) => ({ script, shown }));
}

/** In the docs, … stands for any text within a line. */
async function run({ cwd, env }, script, shown) {
  const { stdout } = await promisify(execFile)('sh', ['-ec', `exec 2>&1; ringi() { node "$BIN" "$@"; }\n${script}`], {
    cwd,
    env: { ...env, BIN },
  });
  const pattern = shown?.replace(/[.*+?^${}()|[\]\\]/g, '\\$&').replaceAll('…', '.*');
  if (pattern) expect(stdout).toMatch(new RegExp(`^${pattern}$`));
}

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

  for (const { script, shown } of examplesOf('backlog.md', first.cwd)) {
    let typed = script
      .replace('git@example.com:you/hub.git', join(shared, 'hub.git'))
      .replace('git switch', 'git switch -q')
      .replace('ringi watch', 'ringi watch --once');
    if (typed.includes('7c1e')) typed = typed.replace('7c1e', (await first.json(['grants'])).grants[0].id);
    if (typed.includes('4f2a')) typed = typed.replace('4f2a', (await first.json(['brief'])).rooms[0].failed[0].id);
    const elsewhere = script.startsWith('# On the second machine');
    if (elsewhere) copyFileSync(join(first.folder, 'invitation.txt'), join(second.folder, 'invitation.txt'));
    await run(elsewhere ? second : first, typed, shown);
  }
  expect(git(first.cwd, ['ls-files', '*.done'])).toBe('badge.done\ncolumn.done\ncount.done');
});

test('the examples of docs/sharing.md run as they are printed', async () => {
  const operator = machine();
  git(operator.cwd, ['init', '-q']);
  for (const { script, shown } of examplesOf('sharing.md', operator.cwd)) await run(operator, script, shown);
});
