import { chmodSync, copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { machine, scratch } from '../support/cli.ts';
import { followPage } from '../support/docs.ts';
import { git } from '../support/git-server.ts';
import { makeRepository, writeFiles } from './support.ts';

/** Stands in for Claude Code. Each task leaves a file named after its subject's last word. */
const CLAUDE = `#!/bin/sh
touch "$(sed -n 's/^| .* //p' | head -1).done"
echo '{"type":"result","subtype":"success","result":"Done","total_cost_usd":0.5,"usage":{"input_tokens":1}}'`;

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

  await followPage(first, 'docs/backlog.md', {
    adapt: (line) =>
      line.replace('git@example.com:you/hub.git', join(shared, 'hub.git')).replace('ringi watch', 'ringi watch --once'),
    machineFor(script) {
      if (!script.startsWith('# On the second machine')) return first;
      copyFileSync(join(first.folder, 'invitation.txt'), join(second.folder, 'invitation.txt'));
      return second;
    },
  });
  expect(git(first.cwd, ['ls-files', '*.done'])).toBe('column.done\ncount.done');
});

test('the examples of rooms.md, shared-state.md and work.md run as they are printed', async () => {
  const operator = machine();
  git(operator.cwd, ['init', '-q']);
  await followPage(operator, 'docs/rooms.md');
  expect(await followPage(operator, 'docs/shared-state.md')).toContain('Open bugs');
  expect(await followPage(operator, 'docs/work.md')).toContain('Created local:patches (review-1');
});
