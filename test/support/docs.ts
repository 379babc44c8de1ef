import { execFile } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect } from 'vitest';
import { BIN, REPOSITORY } from './cli.ts';

/** `path` starts at the repository's root. */
export const pageText = (path) => readFileSync(join(REPOSITORY, path), 'utf8');

export const codeBlocks = (path, language) =>
  [...pageText(path).matchAll(new RegExp(`^\`\`\`${language}\\n(.*?)^\`\`\`$`, 'gms'))].map(([, code]) => code);

/** A page's shell blocks. A text or JSON block that follows one at once is what it is `shown` to print. */
export function examplesIn(path) {
  const blocks = pageText(path).matchAll(/```sh\n(.*?)```\n(?:\n```(json|text)\n(.*?)```)?/gs);
  return [...blocks].map(([, script, type, shown]) => ({ script, type, shown }));
}

/** Runs a script in which `ringi` is the bin, and which must not fail at any line. Returns its stdout. */
export async function runScript({ cwd, env }, script) {
  const withRingi = `ringi() { "$NODE" "$BIN" "$@"; }\n${script}`;
  const options = { cwd, env: { ...env, NODE: process.execPath, BIN } };
  return (await promisify(execFile)('bash', ['-ec', withRingi], options)).stdout;
}

/** The ids that pages call `<grant>` and `<proposal>`, as an earlier command printed them. */
const PRINTED = { grant: /^Granted (\w+)/m, proposal: /^Proposed (\w+)/m };

/**
 * Does what a page says: saves the files that it shows, types each line of its shell blocks, and checks the output
 * that it shows. `adapt` may change a line, and `machineFor` give a block to another machine. Returns all the output.
 */
export async function followPage(someone, path, { adapt = (line) => line, machineFor = () => someone } = {}) {
  for (const [, name, content] of pageText(path).matchAll(/\sas\s`(\S+\.jsonl?)`.*?```jsonl?\n(.*?)```/gs))
    writeFileSync(join(someone.cwd, name), content);
  const examples = examplesIn(path);
  expect(examples).not.toEqual([]);
  let printed = '';
  for (const example of examples) {
    const [machine, start] = [machineFor(example.script), printed.length];
    for (const line of example.script.trim().split('\n')) {
      const filled = line.replace(/<(\w+)>/g, (_, name) => PRINTED[name].exec(printed)[1]);
      printed += await runScript(machine, `exec 2>&1\n${adapt(filled)}`);
    }
    expectShown(printed.slice(start), example);
  }
  return printed;
}

/** In the docs, … stands for any text within a line, and JSON shows only some of the fields. */
export function expectShown(output, { script, type, shown }) {
  if (type === 'json') {
    const fields = JSON.parse(shown, (_, value) => (value === '…' ? expect.any(String) : value));
    expect(JSON.parse(output), script).toMatchObject(fields);
  } else if (shown) {
    const pattern = shown
      .trim()
      .replace(/[.*+?^${}()|[\]\\]/g, '\\$&')
      .replaceAll('…', '.*');
    expect(output.trim(), script).toMatch(new RegExp(`^${pattern}$`));
  }
}
