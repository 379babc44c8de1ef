import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { BIN } from './cli.ts';
import { until } from './waiting.ts';

// Notes that it started and keeps its prompt. It then runs the script for this turn or this role, if there is one.
const SCRIPT = `echo "$RINGI_SPEAKER:$RINGI_ROLE" >> starts; cat > "prompt.$RINGI_SPEAKER.$RINGI_ROLE"
ringi() { node ${JSON.stringify(BIN)} "$@"; }
await() { touch "$1.waiting"; until [ -e "$1" ]; do sleep 0.05; done; }
for script in "turn.$RINGI_TURN" "role.$RINGI_ROLE"; do if [ -e "$script" ]; then . "./$script"; exit; fi; done
echo "$RINGI_SPEAKER says $RINGI_TURN"`;

export const MIND_COMMAND = 'sh mind.sh';

/** Creates Minds on a machine, all played by one shell script in its working folder. */
export async function scriptedMinds(operator, names, scripts = {}) {
  const path = (file) => join(operator.cwd, file);
  const write = (file, text = '') => writeFileSync(path(file), text);
  const read = (file) => (existsSync(path(file)) ? readFileSync(path(file), 'utf8') : '');
  for (const [file, text] of Object.entries({ ...scripts, 'mind.sh': SCRIPT })) write(file, text);
  for (const name of names) await operator.json(['mind', 'create', name, '--exec', MIND_COMMAND]);
  return {
    write,
    read,
    starts: () => read('starts').split('\n').filter(Boolean),
    /** Resolves once a script has reached `await <name>`. Writing the file `<name>` lets it go on. */
    reached: (name) => until(() => existsSync(path(`${name}.waiting`))),
  };
}
