import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { until } from '../../../../test/support/waiting.ts';
import { scene } from './support.ts';

describe('budgets', () => {
  test('spent: the work waits, the operator is told once, and a top-up resumes it', async () => {
    const { operator, once, tell, grant, runs, notices } = await scene();
    const task = await tell('work', { task: true, grant: await grant({ runs: 1 }) });
    await once();
    const more = (await operator.reply(task, { subject: 'and this' })).id;
    for (const _ of [1, 2]) await expect(once()).rejects.toMatchObject({ code: 'grant-spent', kind: 'held' });
    expect(notices()).toMatchObject([{ state: 'input-required', subject: expect.stringContaining('no runs left') }]);

    const next = await grant({ runs: 1 });
    const topUp = (await operator.reply(task, { subject: 'go on', grant: next })).id;
    await once();
    expect(runs()[1]).toMatchObject({ grant: next, messages: [more, topUp] });
  });

  test('the result of work that used up its grant reaches the requester after a top-up', async () => {
    const { a, b, once, grant, runs, notices } = await scene();
    const task = (await a.send({ subject: 'work', task: true, to: ['b'], grant: await grant({ runs: 1 }) })).id;
    await b.runs.reserve({ host: 'exec', task });
    const result = (await b.reply(task, { subject: 'done', state: 'completed' })).id;
    await expect(once()).rejects.toMatchObject({ code: 'grant-spent' });
    expect(notices()).toMatchObject([{ body: expect.stringContaining('ask a, whose task it is') }]);

    const more = await grant({ runs: 1 });
    await expect(b.reply(task, { subject: 'more', grant: more })).rejects.toMatchObject({ code: 'not-allowed' });
    await expect(a.reply(task, { subject: 'x', grant: more, assign: ['b'] })).rejects.toMatchObject({
      code: 'task-final',
    });
    await a.reply(task, { subject: 'more', grant: more });
    await once();
    expect(runs().at(-1)).toMatchObject({ seat: 'a', grant: more, messages: [result] });
    expect(a.tasks.get(task).state).toBe('completed');
  });

  test('where the profile keeps the waiting state from the agent, the operator is still told', async () => {
    const profile = JSON.parse(readFileSync(new URL('../../../core/test/review-1.json', import.meta.url), 'utf8'));
    const { a, once, tell, notices } = await scene({ profile });
    const task = await tell('work', { task: true });
    await expect(once({ requireGrant: true })).rejects.toMatchObject({ code: 'no-grant' });
    expect([a.tasks.get(task).state, notices().length]).toEqual(['writing', 1]);
  });

  test('held mail does not stand in the way of funded work, and is not lost behind it', async () => {
    const { once, tell, grant, runs } = await scene();
    const unfunded = await tell('chat');
    const funded = await tell('work', { task: true, grant: await grant({ runs: 5 }) });
    await expect(once({ requireGrant: true })).rejects.toMatchObject({ code: 'no-grant' });
    await once();
    expect(runs().map(({ messages }) => messages)).toEqual([[funded], [unfunded]]);
  });

  test('a dollar grant needs a meter, and is settled to the report', async () => {
    const { a, once, tell, grant, runs } = await scene();
    const id = await grant({ usd: 10 });
    await tell('work', { task: true, grant: id });
    await expect(once()).rejects.toMatchObject({ code: 'unmetered' });
    expect(runs()).toEqual([]);
    await once({ exec: 'echo ringi-usage usd=0.25', metered: true });
    expect(a.decisions.grant(id).used.usd).toBe(0.25);
  });

  test('the daily cap holds across restarts', async () => {
    const { once, tell, notices } = await scene();
    await tell('one');
    await once({ dailyRuns: 1 });
    await tell('two');
    await expect(once({ dailyRuns: 1 })).rejects.toMatchObject({ code: 'daily-cap' });
    expect(notices()).toHaveLength(1);
  });

  test('nothing starts after a revocation', async () => {
    const { operator, start, tell, grant, runs, seen } = await scene();
    const id = await grant({ runs: 5 });
    const watcher = start();
    const task = await tell('work', { task: true, grant: id });
    await until(() => seen('settled'));
    await operator.decisions.decide(id, 'revoked', { subject: 'enough' });
    await operator.reply(task, { subject: 'more' });
    await until(() => seen('held'));
    await watcher.stop();
    expect(runs()).toHaveLength(1);
  });

  test('a halt ends the running turn and starts nothing; lifting it runs the kept mail', async () => {
    const { operator, start, tell, runs, has, seen } = await scene();
    const id = await tell('work');
    const watcher = start({ exec: '[ -e began ] || { touch began; sleep 600; }' });
    await until(() => has('began'));
    await operator.runs.halt();
    await until(() => seen('held'));
    expect(runs()).toMatchObject([{ outcome: 'stopped' }]);
    await operator.runs.lift();
    await until(() => seen('settled') === 2);
    await watcher.stop();
    expect(runs()[1]).toMatchObject({ outcome: 'ok', messages: [id] });
  });
});
