import { existsSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { machine } from './support/cli.ts';
import { scriptedMinds } from './support/minds.ts';
import { until } from './support/waiting.ts';

const convene = (...more) => ['convene', '-m', 'Tabs or spaces?', '--with', 'ada,bo', ...more];
const go = (...more) => convene('--name', 'talk', '--no-reflect', '--yes', ...more);
const order = ({ conversation }) =>
  conversation.transcript.map(({ number, speaker }) => `${number}${speaker}`).join(' ');
const filesIn = (folder) => readdirSync(folder, { recursive: true }).filter((file) => !/^cache\b/.test(file));

async function setUp(scripts = {}) {
  const operator = machine();
  return { operator, ...(await scriptedMinds(operator, ['ada', 'bo'], scripts)) };
}

test('without --yes nothing starts and nothing is stored', async () => {
  const { operator, starts } = await setUp();
  const before = filesIn(operator.home);
  const plan = await operator.text(convene('--turns', '9', '--budget', 'tokens=500000'));
  expect(plan).toMatch(/9 at most: 6 to discuss, 1 for the synthesis, 2 for reflection\n.*tokens=500000/);
  expect(await operator.fails(convene('--budget', '', '--yes'))).toMatchObject({ exit: 2 });
  expect([starts(), filesIn(operator.home)]).toEqual([[], before]);
});

test('bare hosts need no Mind, and one that cannot start or be metered is refused before anything is stored', async () => {
  const operator = machine();
  const env = { PATH: `${operator.cwd}:/usr/bin:/bin` };
  const hosts = ['convene', '-m', 'Q', '--with', 'Claude, codex', '--turns', '2'];
  expect((await operator.json(hosts, { env })).obstacles).toHaveLength(2);
  expect(await operator.fails([...hosts, '--yes'], { env })).toMatchObject({ code: 'not-installed' });
  const prints = (...events) => `#!/bin/sh\n${events.map((event) => `echo '${JSON.stringify(event)}'`).join('\n')}`;
  const usage = { input_tokens: 90, output_tokens: 10 };
  const scripts = {
    claude: prints({ type: 'result', subtype: 'success', result: 'Tabs.', total_cost_usd: 0.25, usage }),
    codex: prints(
      { type: 'item.completed', item: { type: 'agent_message', text: 'Spaces.' } },
      { type: 'turn.completed', usage },
    ),
  };
  for (const [name, script] of Object.entries(scripts))
    writeFileSync(join(operator.cwd, name), script, { mode: 0o755 });
  expect(await operator.fails([...hosts, '--budget', 'usd=5', '--yes'], { env })).toMatchObject({ code: 'unmetered' });
  expect(existsSync(operator.home)).toBe(false);
  expect((await operator.json([...hosts, '--budget', 'run-seconds=60', '--yes'], { env })).conversation).toMatchObject({
    transcript: [
      { speaker: 'claude', text: 'Tabs.' },
      { speaker: 'codex', text: 'Spaces.' },
    ],
    used: { runs: 2, tokens: 200, usd: 0.25 },
  });
});

test('turns are shown live, and the operator interjects and names the next speaker', async () => {
  const { operator, reached, write, read } = await setUp({ 'turn.2': 'await go; printf "\\033[2Jspaces"' });
  const driver = operator.start(go('--turns', '4'));
  await reached('go');
  await until(() => driver.output().includes('ada says 1'));
  expect(await operator.fails(['convene', 'say', '--next', 'zed'])).toMatchObject({ exit: 2 });
  await operator.json(['convene', 'say', '-m', 'What about makefiles?', '--next', 'bo']);
  expect(await operator.fails(['convene', 'resume'])).toMatchObject({ code: 'already-driven' });
  write('go');
  const { code, stdout } = await driver.done;
  expect([code, stdout.match(/says \d|\\u001b\[2Jspaces|makefiles/g)]).toEqual([
    0,
    ['says 1', '\\u001b[2Jspaces', 'makefiles', 'says 3', 'says 4'],
  ]);
  expect(order(await operator.json(['convene', 'show']))).toBe('1ada 2bo 3bo 4bo');
  expect(read('prompt.bo.speak')).toContain('| What about makefiles?');
  expect(await operator.fails(['convene', 'say', '-m', 'Late'])).toMatchObject({ code: 'conversation-over' });
  expect(await operator.json(['verify', '--room', 'talk'])).toMatchObject({ ok: true });
});

test('a driver killed mid-turn resumes, repeats no finished turn, and gets no turn back', async () => {
  const { operator, reached, starts } = await setUp({
    'turn.3': `trap 'touch ended.waiting; exit' TERM; exec 2>/dev/null; await never`,
  });
  const driver = operator.start(go('--turns', '6', '--budget', 'concurrency=1'));
  await reached('never');
  driver.child.kill('SIGKILL');
  await Promise.all([driver.done, reached('ended')]);
  expect((await operator.json(['convene', 'list'])).conversations).toMatchObject([{ state: 'open', driven: false }]);
  expect(order(await operator.json(['convene', 'resume', 'talk']))).toBe('1ada 2bo 4ada 5bo 6bo');
  expect(order(await operator.json(['convene', 'resume', 'talk']))).toBe('1ada 2bo 4ada 5bo 6bo');
  expect(starts()).toHaveLength(6);
  expect((await operator.json(['sessions'])).sessions).toEqual([]);
});

test('a turn that takes the budget of the synthesis is said so, and a further budget pays for it, from any folder', async () => {
  const { operator, starts } = await setUp({
    'turn.2': 'echo spaces; echo ringi-usage tokens=5000',
    'role.synthesize': 'echo Both; echo ringi-usage tokens=40',
  });
  expect(await operator.text(go('--budget', 'tokens=800'))).toContain('convene resume talk --budget');
  await operator.json(['convene', 'resume']);
  expect(starts()).toHaveLength(2);
  const more = ['convene', 'resume', '--budget', 'tokens=1000'];
  expect((await operator.json(more, { cwd: operator.folder })).conversation).toMatchObject({
    ...{ state: 'ended', underfunded: false, conclusion: { text: 'Both' } },
    ...{ turns: { used: 3, total: 8 }, used: { tokens: 5140 }, budget: { runs: 8, tokens: 6100 } },
  });
  expect(await operator.fails(more)).toMatchObject({ exit: 2 });
});

test('a late turn cannot revive a halted room', async () => {
  const { operator, reached, starts } = await setUp({ 'turn.2': `trap 'echo late; exit 0' TERM; await never` });
  const driver = operator.start(go());
  await reached('never');
  await operator.json(['halt', '--room', 'talk']);
  expect((await driver.done).code).toBe(4);
  expect(await operator.fails(['convene', 'resume'])).toMatchObject({ exit: 4, code: 'halted' });
  expect([order(await operator.json(['convene', 'show'])), starts().length]).toEqual(['1ada', 2]);
});

test("a Mind's command acts in its own seat, never as the operator", async () => {
  const lens = JSON.stringify({ title: 'Notes', blocks: [{ type: 'text', text: 'x' }] });
  const { operator } = await setUp({
    'turn.1': `ringi agent lens set notes '${lens}' >&2; ringi convene -m Again --with ada,bo --yes 2>&1; true`,
  });
  const { conversation } = await operator.json(go('--turns', '2'));
  expect(conversation.transcript[0].text).toContain('cannot act as the operator');
  expect((await operator.json(['lens', 'list', '--room', 'talk'])).lenses).toMatchObject([
    { id: 'notes', kind: 'exhibit', by: 'ada' },
  ]);
});

test('six conversations run at once, and a seventh is held with nothing stored', async () => {
  const { operator, starts, write } = await setUp({ 'turn.1': 'await go; echo first' });
  await operator.json(['room', 'create', 'r']);
  const drivers = Array.from({ length: 6 }, () => operator.start(convene('--turns', '1', '--yes')));
  await until(() => starts().length === 6);
  expect(await operator.fails(convene('--yes'))).toMatchObject({ exit: 4, code: 'too-many-conversations' });
  write('go');
  expect((await Promise.all(drivers.map(({ done }) => done))).map(({ code }) => code)).toEqual(Array(6).fill(0));
  expect((await operator.json(['convene', 'list'])).conversations).toHaveLength(6);
});

test('two conversations that close at once both reach the memory', async () => {
  const { operator } = await setUp({
    'role.reflect': `old=$(sed -n 's/^| \\(was in.*\\)/\\1/p' prompt.$RINGI_SPEAKER.reflect)
echo '{"action":"remember","memory":"'"\${old:-was in} one"'"}'`,
  });
  await Promise.all([1, 2].map(() => operator.json(convene('--turns', '5', '--yes'))));
  expect((await operator.json(['mind', 'show', 'ada'])).mind).toMatchObject({
    memory: 'was in one one',
    journal: [{}, {}],
  });
});

test('when nobody answers, the command fails', async () => {
  const { operator } = await setUp({ 'role.speak': 'exit 9' });
  expect(await operator.fails(go())).toMatchObject({ exit: 1, code: 'no-answer' });
});

test('the demo holds a debate that ends with dissent, criteria and an exhibit', async () => {
  const shown = await machine().text(['demo']);
  expect(shown).toMatch(/turn 1 +ada +names bo.*Dissent\s+ada .*met +The badge.*1400 +4 +█+.*Memory/s);
});
