import fc from 'fast-check';
import { expect, test } from 'vitest';
import { systemClock } from '../src/internals.ts';
import { roomWith, writeAround } from './support.ts';

const held = (code) => expect.objectContaining({ code, kind: 'held' });
const ok = { outcome: 'ok', millis: 1500 };

async function funded(budget) {
  let now = Date.now();
  const room = await roomWith(['a', 'b'], { clock: { ...systemClock, now: () => now } });
  const grantOf = async (more) => (await room.operator.decisions.createGrant({ subject: 'night', budget: more })).id;
  const grant = await grantOf(budget);
  return {
    ...room,
    grant,
    grantOf,
    reserve: (request = { grant }) => room.a.runs.reserve({ host: 'exec', ...request }),
    used: () => room.a.decisions.grant(grant).used,
    pass: (seconds) => {
      now += seconds * 1000;
    },
  };
}

test('readers refuse a reservation past the grant', async () => {
  const { b, grant, reserve, used } = await funded({ runs: 1 });
  await reserve();
  await expect(reserve()).rejects.toEqual(held('grant-spent'));
  expect(await writeAround(b, [{ type: 'run', host: 'exec', grant }])).toMatchObject({ verdict: 'refused' });
  expect(used().runs).toBe(1);
});

test("a dead runner's place is free after its deadline, and its reservation stays charged", async () => {
  const { a, reserve, used, pass } = await funded({ usd: 10, concurrency: 1, 'run-seconds': 60 });
  const run = await reserve();
  await expect(reserve()).rejects.toEqual(held('grant-busy'));
  pass(60);
  await reserve();
  expect(a.runs.get(run.id).outcome).toBe('lost');
  expect(used()).toMatchObject({ runs: 2, usd: 4 });
});

test.each([
  [undefined, undefined, 1800],
  [3600, undefined, 3600],
  [undefined, 3600, 3600],
  [60, 90, 60],
  [90, 60, 60],
])("a grant's %s seconds and a runner's %s give a deadline of %s", async (granted, seconds, expected) => {
  const { grant, reserve } = await funded({ runs: 1, 'run-seconds': granted });
  const { started, deadline } = await reserve({ grant, seconds });
  expect(Date.parse(deadline) - Date.parse(started)).toBe(expected * 1000);
});

test.each([
  [{ microUsd: 100_000, tokens: 5 }, 0.1, 5],
  [{ microUsd: 3_000_000 }, 3, 50],
  [{}, 2, 50],
  [{ microUsd: 100_000, tokens: 70, partial: true }, 2, 70],
])('a settlement of %j charges $%s and %s tokens', async (report, usd, tokens) => {
  const { a, reserve, used } = await funded({ usd: 10, tokens: 1000 });
  await a.runs.settle((await reserve()).id, { ...ok, ...report });
  expect(used()).toEqual({ runs: 1, seconds: 1.5, usd, tokens });
  expect(a.runs.total()).toEqual(used());
});

test('dollars that open runs hold make a grant busy, not spent', async () => {
  const { a, reserve } = await funded({ usd: 3, 'run-usd': 2 });
  const run = await reserve();
  await expect(reserve()).rejects.toEqual(held('grant-busy'));
  await a.runs.settle(run.id, { ...ok, microUsd: 1_000_000 });
  await a.runs.settle((await reserve()).id, { ...ok, microUsd: 1 });
  await expect(reserve()).rejects.toEqual(held('grant-spent'));
});

test('only its runner settles a run, and only once', async () => {
  const { a, b, reserve, used } = await funded({ usd: 10 });
  const run = await reserve();
  await expect(b.runs.settle(run.id, { ...ok, microUsd: 0 })).rejects.toMatchObject({ code: 'not-the-runner' });
  await a.runs.settle(run.id, { ...ok, microUsd: 1_000_000 });
  expect(await writeAround(a, [{ type: 'settle', run: run.id, ...ok, microUsd: 0 }])).toMatchObject({
    verdict: 'refused',
  });
  expect(used().usd).toBe(1);
});

test('a later grant tops work up and wakes its assignee; what is left of the earlier still counts', async () => {
  const { operator, a, grant, grantOf, reserve } = await funded({ runs: 1 });
  const task = (await operator.send({ subject: 'do', task: true, to: ['a'], grant })).id;
  const more = await grantOf({ runs: 1 });
  await expect(a.reply(task, { subject: 'more', grant: more })).rejects.toMatchObject({ code: 'not-allowed' });
  await operator.reply(task, { subject: 'more', grant: more, to: ['b'] });
  expect(a.inbox.unread().named).toBe(2);
  expect([(await reserve({ task })).grant, (await reserve({ task })).grant]).toEqual([more, grant]);
  await expect(reserve({ task })).rejects.toEqual(held('grant-spent'));
});

test.each([
  [{ usd: 40 }, 2],
  [{ usd: 40, runs: 40 }, 2],
  [{ usd: 1, runs: 40 }, 0.25],
  [{ usd: 40, runs: 5 }, 8],
  [{ usd: 20, runs: 1 }, 20],
])('under %j a run reserves $%s', async (budget, usd) => {
  expect((await (await funded(budget)).reserve()).reserved.usd).toBe(usd);
});

test("a grant that an agent asked for pays for that agent's work and what follows from it; the operator's for any", async () => {
  const { operator, a, b, c, d } = await roomWith(['a', 'b', 'c', 'd']);
  const asked = await a.decisions.propose({ subject: 'migrate', decider: 'operator', budget: { runs: 9 } });
  const { id: grant } = await operator.decisions.decide(asked.id, 'approved', { subject: 'go' });
  const open = (from, to, more = { grant }) => from.send({ subject: 'work', task: true, to: [to], ...more });
  const refused = { code: 'not-your-grant', message: expect.stringContaining('approved for a') };

  await expect(open(b, 'c')).rejects.toMatchObject(refused);
  await expect(b.reply((await open(b, 'c', {})).id, { subject: 'more', grant })).rejects.toMatchObject(refused);
  await open(a, 'b');
  for (let more = 0; more < 25; more++) await open(operator, 'a');
  await open(b, 'c');
  await expect(open(d, 'c')).rejects.toMatchObject(refused);
  await d.reply((await open(d, 'a', {})).id, { subject: 'the top-up that a asked for', grant });
  await open(c, 'd', { grant: (await operator.decisions.createGrant({ subject: 'any', budget: { runs: 1 } })).id });
});

test('a seat gets 30 runs in any 24 hours without a grant', async () => {
  const { b, reserve, pass } = await funded({ runs: 1 });
  for (let run = 0; run < 30; run++) await reserve({}).then(() => pass(60));
  await expect(reserve({})).rejects.toEqual(held('daily-cap'));
  await reserve();
  await b.runs.reserve({ host: 'exec' });
  pass(86_400 - 30 * 60);
  await reserve({});
  await expect(reserve({})).rejects.toEqual(held('daily-cap'));
  await reserve({ dailyRuns: 31 });
});

test('a halt refuses every reservation until it is lifted, and is remembered by the runs that it ended', async () => {
  const { operator, a, reserve } = await funded({ runs: 5 });
  const run = await reserve();
  await expect(a.runs.halt()).rejects.toMatchObject({ code: 'operator-only' });
  await operator.runs.halt('runaway');
  await expect(reserve()).rejects.toEqual(held('halted'));
  await expect(reserve({})).rejects.toEqual(held('halted'));
  await operator.runs.lift();
  expect([a.runs.haltedSince(run), a.runs.haltedSince(await reserve())]).toEqual([true, false]);
});

test('records alongside a reservation count with it or not at all', async () => {
  const { grant, reserve, used } = await funded({ runs: 5 });
  const alongside = () => [{ type: 'take', task: '0'.repeat(32) }];
  await expect(reserve({ grant, alongside })).rejects.toMatchObject({ code: 'not-a-task' });
  expect(used().runs).toBe(0);
});

test("a seat's messages inherit its run's hop until a chat takes the seat", async () => {
  const { a, reserve } = await funded({ runs: 1 });
  const hop = async () => a.messages.get((await a.send({ subject: 'hi', to: ['b'] })).id).hop;
  await reserve({ hop: 7 });
  expect(await hop()).toBe(7);
  await a.members.setListener('chat');
  expect(await hop()).toBe(0);
});

test('runs that keep within their reservations never overspend, in any order', async () => {
  const step = fc.record({
    cents: fc.integer({ min: 0, max: 100 }),
    act: fc.constantFrom('reserve', 'settle', 'wait'),
  });
  const property = fc.asyncProperty(fc.array(step, { minLength: 20, maxLength: 40 }), async (steps) => {
    const { a, reserve, used, pass } = await funded({ usd: 3, 'run-usd': 1, 'run-seconds': 10 });
    const open = [];
    for (const { act, cents } of steps) {
      if (act === 'reserve')
        await reserve().then(
          (run) => open.push(run),
          (error) => expect(error.kind).toBe('held'),
        );
      else if (act === 'wait') pass(6);
      else if (open.length)
        await a.runs.settle(open.splice(cents % open.length, 1)[0].id, { ...ok, microUsd: cents * 1e4 });
      expect(used().usd).toBeLessThanOrEqual(3);
      expect(used().usd).toBeCloseTo(a.runs.list({ limit: 0 }).reduce((sum, run) => sum + run.usd, 0));
    }
  });
  await fc.assert(property, { seed: 4, numRuns: 20 });
});
