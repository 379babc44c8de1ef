import fc from 'fast-check';
import { expect, it, vi } from 'vitest';
import { systemClock } from '../src/internals.ts';
import review from './review-1.json' with { type: 'json' };
import { roomWith, subjects, writeAround } from './support.ts';

const offer = async (room, subject, ...after) => (await room.send({ subject, claimable: true, after })).id;
const finish = (room, id, state = 'completed') => room.reply(id, { subject: state, state });
const ready = (room) => subjects(room.tasks.list({ ready: true }));
const patch = [{ path: 'change.patch', bytes: Buffer.from('diff') }];

async function timedRoom() {
  const time = { now: Date.now() };
  const seats = await roomWith(['a', 'b'], { clock: { ...systemClock, now: () => time.now } });
  const claimFor = async (room, task, ms) =>
    (await room.write({ compose: () => [{ type: 'claim', task, until: time.now + ms }] })).id;
  return { ...seats, time, claimFor };
}

it('gives a claim one winner, and tells the loser who', async () => {
  const { operator, a, b } = await roomWith(['a', 'b'], { profile: review });
  const id = await offer(operator, 'fix');
  expect(await a.tasks.claim(id)).toMatchObject({ assignees: ['a'], ready: false });
  await a.tasks.claim(id);
  await expect(b.tasks.claim(id)).rejects.toMatchObject({ kind: 'conflict', details: { holder: 'a' } });
  expect(await writeAround(b, [{ type: 'claim', task: id }])).toMatchObject({ reason: 'claimed' });
  expect(await b.tasks.claimNext()).toBeUndefined();
  const plain = await operator.send({ subject: 'not on offer', task: true });
  await expect(b.tasks.claim(plain.id)).rejects.toMatchObject({ code: 'not-claimable' });
});

it('holds work back until what it waits for is done, and then tells its assignee', async () => {
  const { operator, a, b } = await roomWith(['a', 'b']);
  const first = await offer(operator, 'first');
  const second = await offer(operator, 'second', first.slice(0, 8));
  const { id: assigned } = await operator.send({ subject: 'assigned', assign: ['b'], after: [first] });
  expect(b.tasks.get(second)).toMatchObject({ after: [first], blockedBy: [first], ready: false });
  await expect(b.tasks.claim(second)).rejects.toMatchObject({ code: 'blocked' });
  await expect(finish(b, assigned)).rejects.toMatchObject({ code: 'blocked' });
  await finish(a, (await a.tasks.claimNext()).id);
  expect(ready(b)).toEqual(['second']);
  expect(b.inbox.read().messages.at(-1)).toMatchObject({ notified: ['b'], unblocked: [assigned] });
});

it('lets the holder release, the requester force, and nobody else', async () => {
  const { operator, a, b } = await roomWith(['a', 'b']);
  const id = await offer(operator, 'fix');
  await a.tasks.claim(id);
  await a.reply(id, { subject: 'on it', state: 'working', files: patch });
  await expect(b.tasks.release(id, { force: true })).rejects.toMatchObject({ code: 'not-allowed' });
  await expect(operator.tasks.release(id)).rejects.toMatchObject({ code: 'claimed' });
  expect(await operator.tasks.release(id, { force: true })).toMatchObject({
    state: 'submitted',
    ready: true,
    patch: null,
  });
  expect(a.inbox.read().messages.at(-1)).toMatchObject({ release: 'free', notified: ['a'] });
  await b.tasks.claim(id);
  await finish(b, id, 'input-required');
  expect(await operator.tasks.release(id)).toMatchObject({ ready: true });
  await b.tasks.claim(id);
  await operator.members.remove('b');
  expect(ready(a)).toEqual(['fix']);
});

it('passes dependants, files and dependencies on to a retry, once', async () => {
  const { operator, a } = await roomWith(['a']);
  const first = await offer(operator, 'first');
  const files = [{ path: 'spec.md', bytes: Buffer.from('spec') }];
  const { id: flaky } = await operator.send({ subject: 'flaky', claimable: true, after: [first], files });
  const last = await offer(operator, 'last', flaky);
  await finish(a, (await a.tasks.claimNext()).id);
  await expect(operator.tasks.retry(flaky)).rejects.toMatchObject({ code: 'task-open' });
  await finish(a, (await a.tasks.claimNext()).id, 'failed');
  await expect(a.tasks.retry(flaky)).rejects.toMatchObject({ code: 'not-allowed' });
  const again = await operator.tasks.retry(flaky);
  await expect(operator.tasks.retry(flaky)).rejects.toMatchObject({ code: 'retried' });
  expect(again).toMatchObject({ subject: 'flaky', retries: flaky, after: [first], ready: true });
  expect(a.messages.get(again.id).files).toMatchObject([{ path: 'spec.md' }]);
  expect(a.tasks.get(last).blockedBy).toEqual([again.id]);
  expect(a.tasks.get(await offer(operator, 'late', flaky)).after).toEqual([again.id]);
  await finish(a, (await a.tasks.claimNext()).id);
  expect(ready(a)).toEqual(['last', 'late']);
  expect(a.tasks.ancestors(last).map(({ id }) => id)).toEqual([first, again.id]);
});

it('offers work again when a timed claim lapses, and refuses the late result', async () => {
  const { operator, a, b, time, claimFor } = await timedRoom();
  const id = await offer(operator, 'fix');
  const claim = await claimFor(a, id, 1000);
  expect(a.members.get('a')).toMatchObject({ state: 'busy', claims: [id] });
  await expect(finish(a, id)).rejects.toMatchObject({ code: 'run-completes' });
  time.now += 1000;
  expect([ready(b), a.members.get('a').state]).toEqual([['fix'], 'idle']);
  const result = { subject: 'done', re: id, state: 'completed', files: patch };
  await expect(a.tasks.report({ ...result, claim })).rejects.toMatchObject({ code: 'claim-lost' });
  const second = await claimFor(a, id, 1000);
  await expect(a.tasks.report({ ...result, claim })).rejects.toMatchObject({ code: 'claim-lost' });
  const done = await a.tasks.report({ ...result, claim: second });
  expect(b.tasks.get(id)).toMatchObject({ done: true, patch: done, claim: null });
});

it('counts failed attempts until someone offers the work afresh', async () => {
  const { operator, a, claimFor } = await timedRoom();
  const id = await offer(operator, 'fix');
  await a.tasks.report({ subject: 'red', re: id, release: 'failed', claim: await claimFor(a, id, 1000), files: patch });
  expect(a.tasks.get(id)).toMatchObject({ failures: 1, ready: true, patch: null });
  await claimFor(a, id, 1000);
  expect(await operator.tasks.release(id, { force: true })).toMatchObject({ failures: 0 });
  expect(a.inbox.unread().named).toBe(0);
});

/** Works the overview out the slow way, for a period in which nothing ended. */
function expectOverview(room, all) {
  const open = all.filter((task) => !task.final);
  const parked = open.filter((task) => task.state === 'input-required');
  const failed = all.filter((task) => task.final && open.some(({ blockedBy }) => blockedBy.includes(task.id)));
  const waiting = open.filter((task) => !parked.includes(task) && task.blockedBy.length > 0);
  const isStuck = (task) =>
    all.some(
      (other) =>
        task.blockedBy.includes(other.id) && (failed.includes(other) || parked.includes(other) || isStuck(other)),
    );
  const blocked = waiting.filter(isStuck);
  const working = open.filter((task) => task.assignees.length > 0 && !parked.includes(task) && !waiting.includes(task));
  const overview = room.tasks.overview(Number.POSITIVE_INFINITY);
  const ids = (tasks) => tasks.map(({ id }) => id).sort();
  for (const [name, tasks] of Object.entries({
    parked,
    failed,
    blocked,
    working,
    ready: all.filter((task) => task.ready),
  }))
    expect([name, ids(overview[name]), overview.counts[name]]).toEqual([name, ids(tasks), tasks.length]);
  expect(overview.counts.queued).toBe(waiting.length - blocked.length);
}

it('reads no more for an overview when there is more open work', async () => {
  const { operator } = await roomWith(['a']);
  const { rows } = operator.log.replica;
  const reads = [vi.spyOn(rows, 'get'), vi.spyOn(rows, 'range')];
  async function rowsReadAfterAdding(count) {
    const first = await offer(operator, 'first');
    const drafts = [{ claimable: true }, { task: true, to: ['a'] }, { after: [first] }];
    await Promise.all(Array.from({ length: count }, (_, n) => operator.send({ subject: 'more', ...drafts[n % 3] })));
    for (const read of reads) read.mockClear();
    operator.tasks.overview(0);
    return reads.flatMap(({ mock }) => mock.results.flatMap(({ value }) => value)).length;
  }
  const few = await rowsReadAfterAdding(180);
  expect(few).toBeGreaterThan(100);
  expect(await rowsReadAfterAdding(600)).toBe(few);
});

it('keeps the index of ready work true to the tasks, and ends work in dependency order', async () => {
  const steps = fc.array(fc.tuple(fc.nat(7), fc.nat(), fc.constantFrom('a', 'b')), { minLength: 30, maxLength: 50 });
  const play = async (moves) => {
    const { operator, time, claimFor, ...agents } = await timedRoom();
    const ids = [await offer(operator, 'root')];
    for (const [kind, n, name] of moves) {
      const [agent, id] = [agents[name], ids[n % ids.length]];
      await [
        async () => ids.push(await offer(operator, 'more', id, ids.at(-1))),
        async () => ids.push((await operator.tasks.retry(id)).id),
        () => agent.tasks.claimNext(),
        () => claimFor(agent, id, 300),
        () => agent.tasks.release(id),
        async () => finish(agent, (await agent.tasks.claim(id)).id),
        () => finish(agent, id, 'failed'),
        () => finish(agent, id, 'input-required'),
      ]
        [kind]()
        .catch((error) => expect(error.name).toBe('RingiError'));
      time.now += 100;
      const all = operator.tasks.list({ all: true });
      expect(operator.tasks.list({ ready: true })).toEqual(all.filter((task) => task.ready));
      expectOverview(operator, all);
      const done = operator.tasks.ended().flatMap((task) => (task.done ? task.id : []));
      for (const task of all) expect(task.blockedBy).toEqual(task.after.filter((each) => !done.includes(each)));
      for (const [index, each] of done.entries()) {
        expect(done.slice(0, index)).toEqual(expect.arrayContaining(operator.tasks.get(each).after));
      }
    }
  };
  await fc.assert(fc.asyncProperty(steps, play), { seed: 5, numRuns: 25 });
});
