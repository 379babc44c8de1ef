import {
  chmodSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import fc from 'fast-check';
import { parse } from 'jsonc-parser';
import { getStaticTOMLValue, parseTOML } from 'toml-eslint-parser';
import { expect, test } from 'vitest';
import { scratch } from '../../../test/support/cli.ts';
import { planInstall, planUninstall, skillFiles } from '../src/index.ts';

const ALL = { hooks: true, mcp: true };

function user(files = {}) {
  const userHome = scratch();
  const at = (path) => join(userHome, path);
  const write = (path, text) => {
    mkdirSync(dirname(at(path)), { recursive: true });
    writeFileSync(at(path), text);
  };
  for (const [path, text] of Object.entries(files)) write(path, text);
  const read = (path) => readFileSync(at(path), 'utf8');
  const machine = { userHome, env: {}, program: ['ringi'] };
  return {
    machine,
    at,
    write,
    read,
    json: (path) => parse(read(path).trim()),
    tree: () =>
      Object.fromEntries(
        readdirSync(userHome, { recursive: true }).map((path) => [path, statSync(at(path)).isFile() && read(path)]),
      ),
    install: (parts = ALL) => planInstall(machine, parts).apply(),
    uninstall: (parts?) => planUninstall(machine, parts).apply(),
  };
}

const EXISTING = {
  '.claude/settings.json': `{
    // mine
    "model": "opus", /* keep */
    "hooks": {
        "Stop": [{ "hooks": [{ "type": "command", "command": "say done" }] }] // loud
    }
}`,
  '.claude.json': '{"numStartups":3,"mcpServers":{},"big":12345678901234567890}',
  '.codex/config.toml': '# mine\r\nmodel = "x" # why\r\n\r\n[mcp_servers.docs]\r\ncommand = "docs"\r\n# the end',
  '.cursor/hooks.json': '\uFEFF{\r\n\t"hooks": {\r\n\t\t"stop": [ ],\r\n\t},\r\n}\r\n',
  '.cursor/mcp.json': '',
  '.gemini/settings.json': '// nothing yet',
  '.config/opencode/opencode.jsonc': '{\n  "mcp": {\n    // none\n  }\n}\n',
};

test('installing twice and uninstalling leaves settings with comments as they were', () => {
  const { tree, install, uninstall, machine } = user(EXISTING);
  const before = tree();
  install();
  const installed = tree();
  for (const path of Object.keys(EXISTING)) expect(installed[path]).toContain('ringi');
  expect(planInstall(machine, ALL).edits.flatMap((edit) => [...edit.changed, ...edit.foreign])).toEqual([]);
  install();
  expect(tree()).toEqual(installed);
  uninstall();
  expect(tree()).toEqual(before);
});

test('each host gets its own shape, after what the user had', () => {
  const { install, json, read } = user(EXISTING);
  install();
  const group = (timeout) => ({ hooks: [{ type: 'command', command: 'ringi hook', timeout }] });
  expect(json('.claude/settings.json').hooks.Stop).toMatchObject([
    { hooks: [{ command: 'say done' }] },
    group(10),
    { hooks: [{ command: 'ringi hook --wake', async: true, asyncRewake: true }] },
  ]);
  expect(json('.claude.json').mcpServers).toEqual({ ringi: { type: 'stdio', command: 'ringi', args: ['mcp'] } });
  expect(Object.keys(json('.codex/hooks.json').hooks)).toEqual([
    'SessionStart',
    'UserPromptSubmit',
    'PostToolUse',
    'Stop',
    'SessionEnd',
  ]);
  expect(json('.codex/hooks.json').hooks).toMatchObject({
    Stop: [group(10), { hooks: [{ command: 'ringi hook --queue', async: true }] }],
    SessionEnd: [group(3)],
  });
  expect(getStaticTOMLValue(parseTOML(read('.codex/config.toml'))).mcp_servers).toMatchObject({
    docs: { command: 'docs' },
    ringi: { command: 'ringi', args: ['mcp'], env_vars: expect.arrayContaining(['RINGI_HOME']) },
  });
  expect(json('.cursor/hooks.json')).toMatchObject({ version: 1, hooks: { stop: [{ command: 'ringi hook' }] } });
  expect(json('.gemini/settings.json').hooks.AfterAgent).toEqual([group(10_000)]);
  expect(json('.config/opencode/opencode.jsonc').mcp.ringi).toEqual({ type: 'local', command: ['ringi', 'mcp'] });
  expect(read('.cursor/hooks.json')).not.toMatch(/[^\r]\n|^ /m);
});

test('with no host, only the skill is written, and its folder is not then taken for a host', () => {
  const { install, uninstall, tree, read, machine } = user();
  install();
  expect(read('.agents/skills/ringi/SKILL.md')).toBe(skillFiles['SKILL.md']);
  expect(read('.claude/skills/ringi/reference.md')).toBe(skillFiles['reference.md']);
  expect(planInstall(machine, ALL).hosts).toEqual([]);
  uninstall();
  expect(tree()).toEqual({});
});

test('one part can be removed while the other stays', () => {
  const { install, uninstall, tree, json } = user(EXISTING);
  const before = tree();
  install({ hooks: true });
  install({ mcp: true });
  uninstall({ hooks: true });
  expect(Object.keys(json('.gemini/settings.json'))).toEqual(['mcpServers']);
  expect(tree()).toHaveProperty(['.agents/skills/ringi/SKILL.md']);
  uninstall({ mcp: true });
  expect(tree()).toEqual(before);
});

test.each([
  ['.gemini/settings.json', '{\n  "a": 1\n  "b": 2\n}', /settings\.json: line 3: comma expected/],
  ['.gemini/settings.json', '[]', /not hold a JSON object/],
  ['.gemini/settings.json', '{"hooks": []}', /"hooks" is not an object/],
  ['.gemini/settings.json', '{"hooks": {"AfterTool": {}}}', /"hooks.AfterTool" is not a list/],
  ['.gemini/settings.json', '{"hooks": {}, "hooks": {}}', /"hooks" appears twice/],
  ['.gemini/settings.json', Buffer.from('\uFEFF{}', 'utf16le'), /not saved as UTF-8/],
  ['.codex/config.toml', 'a = 1\nb = \n', /config\.toml: line \d/],
  ['.codex/config.toml', 'mcp_servers = { a = { command = "a" } }\n', /written inline/],
])('%s holding %j is refused, and no file changes', (path, text, reason) => {
  const { install, tree } = user({ ...EXISTING, [path]: text });
  const before = tree();
  expect(install).toThrow(reason);
  expect(tree()).toEqual(before);
});

test('what the user and the host wrote after installation survives removal', () => {
  const { install, uninstall, json, read, write } = user({ '.codex/config.toml': 'a = 1\n', '.cursor/cli.json': '' });
  install();
  const codex = json('.codex/hooks.json');
  codex.hooks.Stop[0].hooks.push({ type: 'command', command: 'mine' });
  write('.codex/hooks.json', JSON.stringify(codex));
  const cursor = json('.cursor/hooks.json');
  cursor.hooks.stop.push({ command: 'mine' });
  write('.cursor/hooks.json', JSON.stringify(cursor, null, 2));
  const later = '\n# trusted\n[projects.x]\ntrust = true\n';
  write('.codex/config.toml', `${read('.codex/config.toml')}\n[mcp_servers.ringi.tools.send]\nok = true\n${later}`);
  uninstall();
  expect(JSON.parse(read('.codex/hooks.json'))).toEqual({
    hooks: { Stop: [{ hooks: [{ type: 'command', command: 'mine' }] }] },
  });
  expect(JSON.parse(read('.cursor/hooks.json'))).toEqual({ version: 1, hooks: { stop: [{ command: 'mine' }] } });
  expect(read('.codex/config.toml')).toBe(`a = 1\n${later}`);
});

test('an entry or a skill that someone else wrote is reported and never touched', () => {
  const theirs = {
    '.cursor/mcp.json': '{"mcpServers":{"ringi":{"command":"ringi","args":["mcp","--operator"]}}}',
    '.agents/skills/ringi/SKILL.md': 'my own',
  };
  const { install, uninstall, tree, machine } = user(theirs);
  const before = tree();
  expect(planInstall(machine, ALL).edits.flatMap((edit) => edit.foreign)).toEqual(['skill', 'MCP server']);
  install();
  expect(tree()).toMatchObject(theirs);
  uninstall();
  expect(tree()).toEqual(before);
});

test('installing from another place replaces the command, quoted for the shell', () => {
  const { install, uninstall, tree, json, machine } = user(EXISTING);
  const before = tree();
  install();
  machine.program = ['/opt/node', "/opt/it's here/ringi.cjs"];
  install();
  expect(json('.cursor/hooks.json').hooks.stop).toEqual([
    { command: `/opt/node '/opt/it'\\''s here/ringi.cjs' hook`, timeout: 10 },
  ]);
  uninstall();
  expect(tree()).toEqual(before);
});

test('a linked file stays a link and keeps its mode', () => {
  const { install, at, read } = user({ 'dotfiles/gemini.json': '{}', '.gemini/other': '' });
  chmodSync(at('dotfiles/gemini.json'), 0o600);
  symlinkSync(at('dotfiles/gemini.json'), at('.gemini/settings.json'));
  install();
  expect(lstatSync(at('.gemini/settings.json')).isSymbolicLink()).toBe(true);
  expect(statSync(at('dotfiles/gemini.json')).mode & 0o777).toBe(0o600);
  expect(read('dotfiles/gemini.json')).toContain('ringi hook');
});

test('a file that changes between the plan and the write is not overwritten', () => {
  const { machine, write, read } = user({ '.gemini/settings.json': '{}' });
  const plan = planInstall(machine, ALL);
  write('.gemini/settings.json', '{"new":1}');
  expect(plan.apply).toThrow(/changed by another program/);
  expect(read('.gemini/settings.json')).toBe('{"new":1}');
});

test('any spacing and comments between tokens come back byte for byte', () => {
  const shapes = [
    '{ }',
    '{ "a" : 1 , }',
    '{ "hooks" : { } , "mcpServers" : { "x" : { } } }',
    '{ "hooks" : { "AfterTool" : [ ] , "AfterAgent" : [ { "hooks" : [ ] } , ] } }',
  ];
  const gap = fc.constantFrom('', ' ', '\n', '\n\n  ', ' \r\n\t', ' // c, }\n', '/* , */', ' // c \n ');
  const { install, uninstall, write, read } = user();
  const path = '.gemini/settings.json';
  fc.assert(
    fc.property(fc.constantFrom(...shapes), fc.infiniteStream(gap), (shape, gaps) => {
      const text = shape.replaceAll(' ', () => gaps.next().value);
      write(path, text);
      install();
      const errors = [];
      expect(parse(read(path), errors, { allowTrailingComma: shape.match(/, [\]}]/) }).mcpServers.ringi.args).toEqual([
        'mcp',
      ]);
      expect(errors).toEqual([]);
      uninstall();
      expect(read(path)).toBe(text);
    }),
    { seed: 6, numRuns: 150 },
  );
});

test('an upgrade that is stopped is finished by running it again', () => {
  const { machine, install, write, read, json } = user({ '.gemini/settings.json': '{}' });
  install();
  machine.program = ['/new/ringi'];
  const plan = planInstall(machine, ALL);
  write('.gemini/settings.json', `${read('.gemini/settings.json')}\n`);
  expect(plan.apply).toThrow(/changed by another program/);
  install();
  expect(json('.gemini/settings.json').mcpServers.ringi.command).toBe('/new/ringi');
});

test('removal finds the files that installation edited, though the host now keeps its settings elsewhere', () => {
  const { machine, at, install, uninstall, write, tree } = user({
    'work-claude/settings.json': '{}',
    '.config/opencode/opencode.json': '{}',
  });
  const before = tree();
  machine.env = { CLAUDE_CONFIG_DIR: at('work-claude') };
  install();
  machine.env = {};
  write('.config/opencode/opencode.jsonc', '{}');
  uninstall();
  expect(tree()).toEqual({ ...before, '.config/opencode/opencode.jsonc': '{}' });
});
