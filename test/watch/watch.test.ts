import { existsSync, mkdirSync, readFileSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { isRunning } from '../support/programs.ts';
import { until } from '../support/waiting.ts';
import { startWatcher, watchedRoom } from './support.ts';

describe('agents that always answer', () => {
  test.each([
    ['a pair, by replies', { a: 'b', b: 'a' }, (next) => `ringi agent reply "$RINGI_MSGS" --to ${next} -m thanks`],
    ['a ring, with no reply link', { a: 'b', b: 'c', c: 'a' }, (next) => `ringi agent send --to ${next} -m next`],
  ])('stop by themselves, and the operator is told: %s', async (_, ring, answer) => {
    const { operator, watch, tell, runs } = await watchedRoom();
    const watchers = await Promise.all(Object.entries(ring).map(([agent, next]) => watch(agent, answer(next))));
    const count = (name) => watchers.flatMap(({ events }) => events(name)).length;
    await tell('a', 'begin');
    await until(() => count('held') === 1 && count('settled') === 12);
    const { messages } = await operator.json(['inbox']);
    expect(messages).toMatchObject([{ from: 'a', intent: 'held', subject: expect.stringContaining('12 times') }]);
    expect(await runs()).toHaveLength(12);

    await tell('a', 'carry on');
    await until(() => count('settled') >= 14);
  });
});

test("mail sent in a run's last milliseconds is handled, 100 times of 100", { timeout: 300_000 }, async () => {
  const { watch, tell, lines, operator } = await watchedRoom(['peer']);
  // The sender replaces the shell, so the run ends the moment that the message is stored.
  const exec =
    'echo "$RINGI_MSGS" >>handled; [ $(wc -l <handled) -gt 100 ] || exec ringi agent send --session peer --to a -m again';
  const watcher = await watch('a', exec, '--max-runs', '200');
  await tell('a', 'begin');
  for (const runs of [25, 50, 75, 101]) await until(() => watcher.events('settled').length >= runs);
  const { messages } = await operator.json(['log', '-n', '0']);
  expect(messages).toHaveLength(101);
  expect(lines('handled')).toEqual(messages.map(({ id }) => id));
});

test('a message full of shell syntax reaches the command as text', async () => {
  const { operator, watch, tell, lines } = await watchedRoom();
  const watcher = await watch('a', 'cat >input; env >environment');
  const text = `$(touch one) \`touch two\`; touch three && echo "$HOME" '\\' > four | %s \${x} *`;
  const id = await tell('a', text);
  await until(() => watcher.events('settled').length);
  expect(lines('input')).toContain(`| ${text}`);
  expect(['one', 'two', 'three', 'four'].filter((name) => existsSync(join(operator.cwd, name)))).toEqual([]);
  const run = watcher.events('settled')[0].run.id;
  const variables = [`RINGI_MSGS=${id}`, `RINGI_RUN=${run}`, 'RINGI_GRANT=', `RINGI_HOME=${operator.home}`];
  expect(lines('environment')).toEqual(expect.arrayContaining(variables));
  expect(lines('environment').join('\n')).not.toContain('touch');
});

describe('the seat', () => {
  test('a second watcher, or a chat, is refused', async () => {
    const { operator, watch } = await watchedRoom();
    await watch('a', 'true');
    expect(await operator.fails(['watch', 'r/a', '--exec', 'true', '--once'])).toMatchObject({
      exit: 1,
      code: 'seat-held',
    });
    expect(await operator.chat('late').fails(['continue', 'r/a'])).toMatchObject({ code: 'seat-held' });
  });

  test('one that was held before the machine restarted is free, whoever has that process id now', async () => {
    const { operator, watch } = await watchedRoom();
    const [{ session }] = (await watch('a', 'true')).events('listening');
    utimesSync(join(operator.home, 'sessions', `${session}.json`), 1, 1);
    expect(await operator.json(['watch', 'r/a', '--exec', 'true', '--once'])).toMatchObject({ runs: [] });
  });

  test('a chat hands over only its own, and nothing starts after its stop', async () => {
    const { operator, a, b, tell, runs } = await watchedRoom(['a', 'b']);
    const watchA = ['watch', 'r/a', '--exec', 'true'];
    expect(await operator.fails(watchA)).toMatchObject({ code: 'seat-held' });
    expect(await a.fails(watchA)).toMatchObject({ hint: expect.stringContaining('--handoff') });
    expect(await b.fails([...watchA, '--handoff'])).toMatchObject({ code: 'joined-chat' });

    const watcher = await startWatcher(a, 'r/a', ['--handoff', '--exec', 'true']);
    expect(await a.fails(['halt'])).toMatchObject({ code: 'joined-chat' });
    await a.json(['stop']);
    await tell('a', 'too late');
    expect((await watcher.done).code).toBe(0);
    expect(await runs()).toEqual([]);
    await a.json(['continue']);
    expect((await a.json(['agent', 'inbox'])).messages).toMatchObject([{ subject: 'too late' }]);
  });

  test('a run can neither act as the operator nor start a watcher', async () => {
    const { watch, tell, lines } = await watchedRoom();
    const exec =
      'ringi grant create -m mine --budget usd=99; echo $? >codes; ringi watch r/b --join --once --exec true; echo $? >>codes';
    const watcher = await watch('a', exec);
    await tell('a', 'go');
    await until(() => watcher.events('settled').length);
    expect(lines('codes')).toEqual(['1', '1']);
  });
});

describe('ending a run', () => {
  const slow = 'ringi agent inbox; sleep 600 & echo $! >pid; wait';

  test('a watcher that is killed loses no mail, refunds nothing and leaves no process', async () => {
    const { operator, watch, tell, grant, lines } = await watchedRoom();
    const watcher = await watch('a', slow, '--metered');
    const task = await tell('a', 'work', '--task', '--grant', await grant('runs=5,usd=10,run-usd=2'));
    await until(() => lines('pid').length);
    watcher.child.kill('SIGKILL');
    await watcher.done;
    await until(() => !isRunning(lines('pid')[0]));

    const { runs } = await operator.json(['watch', 'r/a', '--once', '--metered', '--exec', 'echo ringi-usage usd=0.5']);
    expect(runs).toMatchObject([{ messages: [task], outcome: 'ok' }]);
    expect((await operator.json(['grants'])).grants).toMatchObject([{ used: { runs: 2, usd: 2.5 } }]);
    expect((await operator.json(['sessions'])).sessions).toEqual([]);
  });

  test('halt ends the turn and starts nothing; a signal then stops the watcher cleanly', async () => {
    const { operator, watch, tell, runs, lines } = await watchedRoom();
    const watcher = await watch('a', slow);
    await tell('a', 'work');
    await until(() => lines('pid').length);
    await operator.json(['halt', '-m', 'runaway']);
    await tell('a', 'more');
    await until(() => watcher.events('held').some(({ messages }) => messages.length === 2));
    await until(() => !isRunning(lines('pid')[0]));
    expect(await runs()).toMatchObject([{ outcome: 'stopped' }]);

    watcher.child.kill('SIGTERM');
    expect((await watcher.done).code).toBe(0);
    expect(await operator.fails(['watch', 'r/a', '--once', '--exec', 'true'])).toMatchObject({
      exit: 4,
      code: 'halted',
    });
    await operator.json(['halt', '--lift']);
    expect((await operator.json(['watch', 'r/a', '--once', '--exec', 'true'])).runs[0].messages).toHaveLength(2);
  });

  test('stop lets the run finish and answer, and starts no other', async () => {
    const { operator, watch, tell, runs, lines } = await watchedRoom();
    const watcher = await watch(
      'a',
      'echo yes >began; until [ -e go ]; do sleep 0.05; done; ringi agent reply $RINGI_MSGS -m done',
    );
    await tell('a', 'work');
    await until(() => lines('began').length);
    await tell('a', 'more');
    await operator.json(['stop', '--session', watcher.events('listening')[0].session]);
    writeFileSync(join(operator.cwd, 'go'), '');
    expect((await watcher.done).code).toBe(0);
    expect(await runs()).toMatchObject([{ outcome: 'ok' }]);
  });

  test('a signal in the middle of a run settles it and keeps the mail', async () => {
    const { operator, watch, tell, runs, lines } = await watchedRoom();
    const watcher = await watch('a', slow);
    const id = await tell('a', 'work');
    await until(() => lines('pid').length);
    watcher.child.kill('SIGINT');
    expect((await watcher.done).code).toBe(0);
    expect(await runs()).toMatchObject([{ outcome: 'stopped' }]);
    expect((await operator.json(['watch', 'r/a', '--dry-run', '--exec', 'true'])).jobs).toEqual([
      { messages: [id], grant: null, held: null },
    ]);
  });
});

test('a dry run joins nothing, and says that the program is missing', async () => {
  const { operator } = await watchedRoom();
  const dryRun = ['watch', 'r/new', '--join', '--dry-run', '--agent', 'codex'];
  expect(await operator.json(dryRun, { env: { PATH: operator.cwd } })).toMatchObject({
    command: expect.arrayContaining(['codex', 'exec']),
    jobs: [],
    notes: [expect.stringContaining('not on the PATH')],
  });
  expect((await operator.json(['members'])).members).toHaveLength(1);
});

test('send says when nobody listens, and ping finds out', async () => {
  const { operator, b, watch, runs } = await watchedRoom(['b']);
  const watcher = await watch('a', 'true');
  expect(await operator.json(['ping', 'a', '--max', '60'])).toMatchObject({ listener: 'watcher', busy: false });
  b.start(['agent', 'wait', '--max', '100']);
  expect(await operator.json(['ping', 'b', '--max', '60'])).toMatchObject({ listener: 'chat' });
  expect(await runs()).toEqual([]);
  watcher.child.kill('SIGTERM');
  await watcher.done;
  expect((await operator.json(['send', '--to', 'a,b', '-m', 'hi'])).notes).toEqual([
    expect.stringContaining('listening for a when'),
  ]);
  expect(await operator.fails(['ping', 'a', '--max', '0.1'])).toMatchObject({ exit: 3, code: 'no-answer' });
});

test('a preset gets its briefing, its arguments and its dollar limit, and is metered', async () => {
  const { operator, a, tell, grant, lines } = await watchedRoom(['a']);
  const bin = join(operator.folder, 'bin');
  mkdirSync(bin);
  const result = {
    type: 'result',
    result: 'Fixed.',
    total_cost_usd: 0.31,
    usage: { input_tokens: 10, output_tokens: 5 },
  };
  writeFileSync(
    join(bin, 'claude'),
    `#!/bin/sh\necho "$@" >args; /bin/cat >prompt; echo '${JSON.stringify(result)}'\n`,
    { mode: 0o755 },
  );
  await tell('a', 'fix it', '--task', '--grant', await grant('usd=10,run-usd=1.5'));
  const watch = ['watch', 'r/a', '--handoff', '--once', '--agent', 'claude', '--', '--model', 'small'];
  expect(await a.fails(watch, { env: { PATH: join(bin, 'none') } })).toMatchObject({ code: 'not-installed' });
  const { runs } = await a.json(watch, { env: { PATH: bin } });
  expect(runs).toMatchObject([{ host: 'claude', usd: 0.31, tokens: 15, tail: 'Fixed.' }]);
  expect(lines('args')[0]).toMatch(/--max-budget-usd 1.5 --model small$/);
  expect(readFileSync(join(operator.cwd, 'prompt'), 'utf8')).toMatch(/^You are "a"[\s\S]*\| fix it/);
});

test('a budget is proposed, reviewed, approved within authority, spent and revoked', async () => {
  const { operator, lead, dev, qa, watch } = await watchedRoom(['lead', 'dev', 'qa']);
  const propose = ['agent', 'propose', '-m', 'Nightly', '--decider', 'lead', '--reviewers', 'qa', '--due', '2h'];
  const { id } = await dev.json([...propose, '--budget', 'runs=3']);
  await qa.json(['agent', 'stamp', id, 'Approve', '-m', 'fine']);
  expect(await lead.text(['agent', 'proposals'])).toContain('budget runs=3 · qa: approve · due in 2h');
  const approve = ['agent', 'decide', id, 'approved', '-m', 'go'];
  expect(await lead.fails(approve)).toMatchObject({ exit: 1, code: 'no-authority' });
  writeFileSync(join(operator.cwd, 'authority.json'), '{"decide": {"lead": {"runs": 5}}}');
  await operator.json(['hub', 'amend', '-m', 'delegate', '--authority', 'authority.json']);
  expect(await operator.text(['room', 'rebase-contract', 'r'])).toContain('lead  runs=5');
  const grant = (await lead.json(approve)).id;

  const watcher = await watch('w', 'echo worked', '--require-grant');
  const task = (await dev.json(['agent', 'send', '--task', '--to', 'w', '--grant', grant, '-m', 'build'])).id;
  await until(() => watcher.events('settled').length);
  expect(await operator.text(['runs'])).toMatch(new RegExp(`w +exec +task ${task.slice(0, 8)} +ok .* worked`));
  await lead.json(['agent', 'decide', grant, 'revoked', '-m', 'enough']);
  await dev.json(['agent', 'reply', task, '-m', 'more']);
  await until(() => watcher.events('held').length);
  expect(await operator.text(['grants'])).toMatch(/revoked +1\/3 runs/);
  expect((await operator.json(['tasks'])).tasks).toMatchObject([{ state: 'input-required' }]);
});

test('--once names the runs that it made before it was held, and a dry run does not guess at a new seat', async () => {
  const { operator } = await watchedRoom();
  const { id: grant } = await operator.json(['grant', 'create', '-m', 'x', '--budget', 'runs=1']);
  for (const subject of ['one', 'two']) await operator.json(['send', '--claimable', '--grant', grant, '-m', subject]);
  const watch = ['watch', 'r/new', '--join', '--claim', '--exec', 'true'];
  expect(await operator.text([...watch, '--dry-run'])).toContain('It would join first');
  const error = await operator.fails([...watch, '--once']);
  const [{ id }] = (await operator.json(['runs'])).runs;
  expect(error).toMatchObject({ exit: 4, runs: [id], hint: expect.stringContaining(id.slice(0, 8)) });
});
