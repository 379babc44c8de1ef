import { execFileSync } from 'node:child_process';
import { chmodSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { OPERATIONS } from '../packages/cli/src/commands.ts';
import { parseCommand } from '../packages/cli/src/parse.ts';
import { skillFiles } from '../packages/skill/src/text.ts';
import { localRoom, machine } from './support/cli.ts';

test.each(Object.entries(skillFiles))('every command that %s teaches exists, with its flags', (_, text) => {
  const inBlocks = [...text.matchAll(/```sh\n(.*?)```/gs)].flatMap(([, block]) => block.match(/^ringi .*/gm));
  const inline = [...text.matchAll(/`(ringi [^`…]+)`/g)].map(([, command]) => command);
  expect(inBlocks.length + inline.length).toBeGreaterThan(20);
  for (const command of [...inBlocks, ...inline]) {
    const [, ...words] = command
      .replace(/ <<.*/, '')
      .match(/'[^']*'|\S+/g)
      .map((word) => word.replace(/^'|'$/g, ''));
    const { operation, asAgent } = parseCommand(OPERATIONS, words);
    expect(asAgent, command).toBe(operation.access === 'member' || operation.name === 'doctor');
  }
});

test('install says what it does, writes a hook that runs, and uninstall restores the file', async () => {
  const { operator: user } = await localRoom(['chat']);
  const settings = join(user.folder, '.gemini/settings.json');
  const original = '{\n  // mine\n  "theme": "dark"\n}\n';
  mkdirSync(join(user.folder, '.gemini'));
  writeFileSync(settings, original);
  const options = { env: { PATH: '' } };
  const install = ['skill', 'install', '--hooks', '--mcp'];

  expect(await user.text([...install, '--dry-run'], options)).toMatch(/would edit .*settings\.json .*MCP server/);
  expect(readFileSync(settings, 'utf8')).toBe(original);
  expect(await user.text(install, options)).toContain(`"sandboxAllowedPaths": ["${user.home}"]`);
  expect((await user.json(install, options)).changes).toEqual([]);
  const installed = readFileSync(settings, 'utf8');
  expect(installed).not.toContain('sandbox');
  expect(readFileSync(join(user.folder, '.agents/skills/ringi/SKILL.md'), 'utf8')).toBe(skillFiles['SKILL.md']);

  const { command } = JSON.parse(installed.replace('// mine', '')).hooks.SessionStart[0].hooks[0];
  const input = JSON.stringify({ session_id: 'chat', hook_event_name: 'SessionStart' });
  expect(execFileSync('/bin/sh', ['-c', command], { input, env: user.env, encoding: 'utf8' })).toContain(
    'local:r/chat',
  );

  await user.json(['skill', 'uninstall'], options);
  expect(readFileSync(settings, 'utf8')).toBe(original);
  expect(readdirSync(user.folder).sort()).toEqual(['.gemini', 'ringi-home', 'work']);

  writeFileSync(settings, '{ "theme": ');
  expect(await user.fails(install, options)).toMatchObject({
    exit: 1,
    message: expect.stringContaining(`${settings}: line 1`),
  });
  expect(existsSync(join(user.folder, '.agents'))).toBe(false);
});

const troubles = ({ stdout }) => JSON.parse(stdout).findings.filter(({ level }) => level !== 'ok');

test('doctor passes a healthy machine, also for an agent', async () => {
  const { a } = await localRoom(['a']);
  const { ok, findings } = await a.json(['agent', 'doctor'], { env: { PATH: '' } });
  expect(ok).toBe(true);
  expect([...new Set(findings.map(({ check }) => check))]).toEqual([
    'home',
    'write',
    'keys',
    'hub',
    'clock',
    'outbox',
    'hosts',
    'seats',
  ]);
  expect(findings.filter(({ level }) => level !== 'ok')).toMatchObject([{ message: expect.stringContaining('PATH') }]);
});

test('doctor finds an open key, a fast clock, a bare host and a seat with nobody in it, each with its fix', async () => {
  const { operator, a } = await localRoom(['a']);
  const fast = join(operator.folder, 'fast-clock.cjs');
  writeFileSync(fast, 'const { now } = Date; Date.now = () => now() + 3_600_000;');
  await a.json(['stop']);
  await operator.json(['send', '--to', 'a', '-m', 'From the future'], { env: { NODE_OPTIONS: `-r ${fast}` } });
  chmodSync(join(operator.home, 'hubs/local/root.key'), 0o644);
  mkdirSync(join(operator.folder, '.codex'));
  const ended = await operator.run(['doctor', '--json'], { env: { PATH: '' } });
  expect(ended.code).toBe(1);
  expect(troubles(ended).map(({ check, fix }) => `${check}: ${fix}`)).toEqual([
    expect.stringMatching(/^keys: chmod 600 .*root\.key/),
    expect.stringMatching(/^clock: Turn on network time/),
    'hosts: ringi skill install --hooks --mcp',
    expect.stringMatching(/^hosts: Put `ringi` on the PATH/),
    'seats: Tell a chat to run: ringi continue local:r/a',
  ]);
});

test('doctor finds hooks that are installed but turned off', async () => {
  const operator = machine();
  const files = {
    '.claude/settings.json': '{"disableAllHooks": true}',
    '.codex/config.toml': '[features]\nhooks = false\n',
  };
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(join(operator.folder, path, '..'));
    writeFileSync(join(operator.folder, path), text);
  }
  const options = { env: { PATH: '' } };
  await operator.json(['skill', 'install', '--hooks', '--mcp'], options);
  expect(troubles(await operator.run(['doctor', '--json'], options)).map(({ fix }) => fix.split(' from ')[0])).toEqual([
    'Remove disableAllHooks',
    'Remove features.hooks',
    expect.stringContaining('on the PATH'),
  ]);
});

test('doctor gives the sandbox setting for a home that cannot be written', async () => {
  const user = machine();
  writeFileSync(join(user.folder, 'file'), '');
  const ended = await user.run(['doctor', '--json'], { env: { RINGI_HOME: join(user.folder, 'file/home'), PATH: '' } });
  expect(troubles(ended)[0]).toMatchObject({
    check: 'home',
    level: 'problem',
    fix: expect.stringContaining('writable_roots'),
  });
});
