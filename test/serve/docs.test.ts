import { expect, test } from 'vitest';
import { machine } from '../support/cli.ts';
import { examplesIn, expectShown, runScript } from '../support/docs.ts';
import { serve } from '../support/serve.ts';

test.each(['http-api.md', 'a2a.md', 'sdk.md'])('the examples of %s run as they are printed', async (page) => {
  const operator = machine();
  const examples = examplesIn(`docs/${page}`);
  let server = examples.some(({ script }) => script.startsWith('ringi serve')) ? undefined : await serve(operator);
  for (const example of examples) {
    if (example.script.startsWith('ringi serve')) {
      server = await serve(operator, example.script.trim().split(' ').slice(2));
      continue;
    }
    // 28 is how curl ends a stream at --max-time.
    const script = `curl() { command curl "$@" || [ $? = 28 ]; }
      [ ! -e ../variables ] || . ../variables; set -a
      ${example.script.replaceAll(':7464', `:${server?.port}`)}
      export -p > ../variables`;
    const stdout = await runScript(operator, script);
    if (example.shown) expectShown(stdout, example);
    else expect(example.script).not.toContain('curl');
  }
  expect(examples.filter(({ shown }) => shown).length).toBeGreaterThan(0);
  expect(server.errors()).toBe('');
});
