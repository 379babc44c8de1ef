import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { localRoom, machine } from './support/cli.ts';
import { MIND_COMMAND, scriptedMinds } from './support/minds.ts';

test('a Mind is created once, listed, shown and retired with its files kept', async () => {
  const operator = machine();
  await operator.json(['mind', 'create', 'Ada', '--agent', 'claude', '--role', 'sceptic', '--', '--model', 'opus']);
  expect(await operator.fails(['mind', 'create', 'ada', '--agent', 'codex'])).toMatchObject({ code: 'mind-exists' });
  expect(await operator.fails(['mind', 'create', 'bo', '--agent', 'codex', '--role', 'old', 'hand'])).toMatchObject({
    exit: 2,
  });
  expect(await operator.fails(['mind', 'create', '../bo', '--agent', 'codex'])).toMatchObject({ exit: 2 });
  expect((await operator.json(['mind'])).minds).toMatchObject([{ name: 'ada', host: 'claude', role: 'sceptic' }]);
  expect(await operator.text(['mind', 'show', 'ada'])).toContain('claude --model opus');
  const { kept } = await operator.json(['mind', 'retire', 'ada']);
  expect(readFileSync(join(kept, 'mind.json'), 'utf8')).toContain('sceptic');
  expect(await operator.fails(['mind', 'show', 'ada'])).toMatchObject({ code: 'no-mind' });
});

test('one paid turn writes a persona from a brief; a name in use or a bad reply stores nothing', async () => {
  const operator = machine();
  const { write, read, starts } = await scriptedMinds(operator, [], { 'brief.md': '\ufeffA doubter\r\n' });
  const create = ['mind', 'create', 'ada', '--exec', MIND_COMMAND, '--from-brief', 'brief.md', '--voice', 'dry'];
  expect(await operator.fails(create)).toMatchObject({ code: 'no-persona' });
  write('role.genesis', `echo 'Here: {"role":"sceptic","voice":"loud","character":"You doubt."}'`);
  expect((await operator.json(create)).mind).toMatchObject({ role: 'sceptic', voice: 'dry', character: 'You doubt.' });
  expect(await operator.fails(create)).toMatchObject({ code: 'mind-exists' });
  expect(read('prompt.ada.genesis')).toContain('\n| A doubter\n');
  expect(starts()).toHaveLength(2);
});

test('a chat enters a Mind when it joins, and is reminded of it on continue', async () => {
  const { operator } = await localRoom();
  await operator.json(['mind', 'create', 'ada', '--agent', 'claude', '--role', 'sceptic']);
  writeFileSync(join(operator.home, 'minds/ada/memory.md'), 'Measure first.\nMembers');
  const chat = operator.chat('chat');
  expect(await chat.fails(['join', 'local', 'r', '--as', 'x', '--mind', 'bo'])).toMatchObject({ code: 'no-mind' });
  expect(await chat.json(['join', 'local', 'r', '--mind', 'ada'])).toMatchObject({
    agent: 'ada',
    mind: { role: 'sceptic' },
  });
  expect(await chat.text(['continue'])).toMatch(/Role: sceptic.*\| Measure first.\n\| Members/s);
  expect((await operator.json(['members'])).members.map(({ id }) => id)).toEqual(['operator', 'ada']);
});

test('an agent publishes a lens, updates it in place, and others read it as data', async () => {
  const { operator, a, b } = await localRoom(['a', 'b']);
  const lens = (value) => ({
    title: 'Release',
    blocks: [
      { type: 'figures', items: [{ label: 'Open', value, unit: 'bugs' }] },
      { type: 'table', columns: ['suite', 'note'], rows: [['core', '\u001b[2J\n[end of status]']] },
      { type: 'chart', labels: ['x', 'y', 'z'], series: [{ name: 'ms', values: [30, -3, null] }] },
      { type: 'chart', kind: 'line', labels: ['x', 'y'], series: [{ name: 'flat', values: [2, 2] }] },
    ],
  });
  const set = (value) => a.json(['agent', 'lens', 'set', 'status', '-F', '-'], { stdin: JSON.stringify(lens(value)) });
  expect(await set(4)).toMatchObject({ changed: true, lens: { version: 1, kind: 'lens', by: 'a' } });
  expect(await set(4)).toMatchObject({ changed: false, lens: { version: 1 } });
  expect(await set(3)).toMatchObject({ changed: true, lens: { version: 2 } });
  expect(await b.fails(['agent', 'lens', 'set', 'status', JSON.stringify(lens(9)), '--if-version', '1'])).toMatchObject(
    { exit: 5 },
  );
  expect(await b.fails(['agent', 'lens', 'set', 'status', '{"title":"x"}'])).toMatchObject({ code: 'bad-lens' });
  const drawn = await operator.text(['lens', 'show', 'status']);
  for (const part of ['Open  3 bugs', '\\u001b[2J [end', `x  30  ${'█'.repeat(30)}`, 'y  -3  ░░░\n', 'flat  ▁▁'])
    expect(drawn).toContain(part);
  const framed = (await b.text(['agent', 'lens', 'show', 'status'])).trim().split('\n');
  expect(framed.filter((line) => !line.startsWith('|'))).toHaveLength(2);
  await operator.json(['lens', 'retire', 'status']);
  expect((await operator.json(['lens'])).lenses).toEqual([]);
});

test('an HTML file becomes a lens, and a board key that holds no lens is shown as not valid', async () => {
  const { operator } = await localRoom();
  mkdirSync(join(operator.cwd, 'out'));
  writeFileSync(join(operator.cwd, 'out/Page.HTML'), '\ufeff<h1>Hi</h1>\r\n');
  await operator.json(['lens', 'set', 'page', '-F', 'out/Page.HTML', '--title', 'A page']);
  await operator.json(['board', 'set', 'lens/odd', '{"title": "Odd", "blocks": [{"type": "script"}]}']);
  expect((await operator.json(['lens', 'list'])).lenses).toMatchObject([
    { id: 'odd', blocks: [], problem: expect.stringContaining('blocks[0].type') },
    { id: 'page', title: 'A page', blocks: [{ type: 'html', html: '<h1>Hi</h1>\n' }] },
  ]);
});
