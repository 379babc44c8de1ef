import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { BIN, machine, REPOSITORY } from '../support/cli.ts';
import { serve } from '../support/serve.ts';

const escaped = (text) => text.replace(/[.*+?^${}()|[\]\\]/g, '\\$&');

/** The page's shell blocks, each with the block that follows it at once, which shows its output. */
function examplesIn(page) {
  const text = readFileSync(join(REPOSITORY, 'docs', page), 'utf8');
  const blocks = text.matchAll(/```sh\n(.*?)```\n(?:\n```(json|text)\n(.*?)```)?/gs);
  return [...blocks].map(([, script, type, shown]) => ({ script, type, shown }));
}

/** In the docs, … stands for any text, and JSON shows only some of the fields. */
function expectShown(output, { type, shown }) {
  if (type === 'text') expect(output.trim()).toMatch(new RegExp(`^${escaped(shown.trim()).replaceAll('…', '.*')}$`));
  else
    expect(JSON.parse(output)).toMatchObject(
      JSON.parse(shown, (_, value) => (value === '…' ? expect.any(String) : value)),
    );
}

test.each(['http-api.md', 'a2a.md', 'sdk.md'])('the examples of %s run as they are printed', async (page) => {
  const operator = machine();
  const examples = examplesIn(page);
  let server = examples.some(({ script }) => script.startsWith('ringi serve')) ? undefined : await serve(operator);
  for (const example of examples) {
    if (example.script.startsWith('ringi serve')) {
      server = await serve(operator, example.script.trim().split(' ').slice(2));
      continue;
    }
    // 28 is how curl ends a stream at --max-time.
    const script = `ringi() { node "$BIN" "$@"; }; curl() { command curl "$@" || [ $? = 28 ]; }
      [ ! -e ../variables ] || . ../variables; set -ae
      ${example.script.replaceAll(':7464', `:${server?.port}`)}
      export -p > ../variables`;
    const { stdout } = await promisify(execFile)('bash', ['-c', script], {
      cwd: operator.cwd,
      env: { ...operator.env, BIN },
    });
    if (example.shown) expectShown(stdout, example);
    else expect(example.script).not.toContain('curl');
  }
  expect(examples.filter(({ shown }) => shown).length).toBeGreaterThan(1);
  expect(server.errors()).toBe('');
});
