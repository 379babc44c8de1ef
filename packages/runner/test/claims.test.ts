import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratch } from '../../../test/support/cli.ts';
import { git } from '../../../test/support/git-server.ts';
import { until } from '../../../test/support/waiting.ts';
import { systemClock } from '../../core/src/internals.ts';
import review from '../../core/test/review-1.json' with { type: 'json' };
import { roomWith } from '../../core/test/support.ts';
import { ClaimSource } from '../src/claims/source.ts';
import { Workshop } from '../src/claims/workshop.ts';
import { MailSource, parseAgent, Watcher } from '../src/index.ts';

/** The agent runs the lines of its prompt that start with `$`. */
const OBEYS = `tee "$OUT/prompt" | sed -n 's/^| \\$ //p' | sh -e`;

async function scene(machine = {}) {
  const seats = await roomWith(['a', 'b'], { pollMs: 20, ...machine });
  const folder = scratch();
  const repository = join(folder, 'repo');
  mkdirSync(repository);
  writeFileSync(join(repository, 'file'), 'start\n');
  git(repository, ['init', '-q']);
  git(repository, ['add', '.']);
  git(repository, ['commit', '-qm', 'Start']);
  const env = { ...process.env, OUT: folder };
  return {
    ...seats,
    folder,
    repository,
    offer: async (script, draft = {}, from = seats.operator) =>
      (await from.send({ subject: 'Work', body: `$ ${script}`, claimable: true, ...draft })).id,
    watch({ seconds, stop, ...options } = {}) {
      const workshop = new Workshop(join(folder, 'home'));
      const claims = new ClaimSource(seats.a, { workshop, repository, attempts: 2, cwd: folder, env, ...options });
      const mail = new MailSource(seats.a, { covered: (message) => claims.covers(message) });
      const agent = parseAgent({ exec: OBEYS });
      return new Watcher(seats.a, {
        agent,
        sources: [mail, claims],
        once: true,
        cwd: folder,
        env,
        seconds,
        stop,
      }).watch();
    },
    task: (id) => seats.operator.tasks.get(id),
    last: (id) => seats.operator.messages.thread(id).at(-1),
    patchOf: async (id) => Buffer.from(await seats.operator.messages.file(id, 'change.patch')).toString(),
    runs: () => seats.a.runs.list().map(({ outcome }) => outcome),
    worktrees: () => git(repository, ['worktree', 'list']).split('\n').length - 1,
    started: () => until(() => existsSync(join(folder, 'started'))),
  };
}

test('a task starts from its ancestors, and its patch holds its own change alone', async () => {
  const { a, offer, watch, task, patchOf, worktrees, repository, runs } = await scene();
  const first = await offer('echo one >> file', { to: ['a'] });
  const second = await offer('git mv file moved; git -c user.name=a -c user.email=a@example.com commit -qm x', {
    after: [first],
  });
  const third = await offer('grep -q one moved; echo new > new', { after: [second] });
  await watch({ check: 'touch litter' });
  expect(runs()).toEqual(['ok', 'ok', 'ok']);
  expect((await patchOf(task(third).patch)).match(/^diff .*/gm)).toEqual(['diff --git a/new b/new']);
  expect([worktrees(), git(repository, ['status', '--porcelain'])]).toEqual([0, '']);
  const slotsOf = (type) => a.messages.events({ limit: 0 }).flatMap((event) => (event.type === type ? event.slot : []));
  expect(slotsOf('claim')).toEqual(slotsOf('run'));
});

test('a failed check is shown to the next attempt, and the last one fails the task', async () => {
  const { offer, watch, task, last, patchOf, folder, runs } = await scene();
  const id = await offer('echo wrong > file');
  const dependant = await offer('true', { after: [id] });
  await watch({ check: 'echo expected right; exit 3' });
  expect(runs()).toEqual(['failed', 'failed']);
  expect(readFileSync(join(folder, 'prompt'), 'utf8')).toContain('| expected right');
  expect(last(id)).toMatchObject({ state: 'failed', subject: 'The check failed with exit code 3 (attempt 2 of 2)' });
  expect(await patchOf(last(id).id)).toContain('+wrong');
  expect(task(dependant).blockedBy).toEqual([id]);
});

test('a task whose ancestors conflict is parked with no turn, and an answer takes it up again', async () => {
  const { operator, offer, watch, task, last, repository, runs, worktrees } = await scene();
  const after = [await offer('echo left > file'), await offer('echo right > file')];
  const id = await offer('grep -q both file', { after });
  await watch();
  expect(last(id)).toMatchObject({ state: 'input-required', subject: expect.stringContaining('file was changed') });
  expect(worktrees()).toBe(0);
  writeFileSync(join(repository, 'file'), 'both\n');
  git(repository, ['commit', '-qam', 'Merge', ...after.map((each) => `--trailer=Ringi-Patch:${task(each).patch}`)]);
  await operator.reply(last(id).id, { subject: 'Merged' });
  await watch();
  await watch();
  expect([task(id).state, runs()]).toEqual(['completed', ['ok', 'ok', 'failed', 'ok']]);
});

test('the work on a task that its agent parked is reported under the question', async () => {
  const { a, offer, watch, started, last, patchOf, folder } = await scene();
  const id = await offer('echo half >> file; touch "$OUT/started"; until [ -e "$OUT/go" ]; do sleep 0.05; done');
  const watching = watch();
  await started();
  await a.reply(id, { subject: 'Which port?', state: 'input-required' });
  writeFileSync(join(folder, 'go'), '');
  await watching;
  expect(last(id)).toMatchObject({ subject: 'Which port?', state: 'input-required' });
  expect(await patchOf(last(id).id)).toContain('+half');
});

test('a late result is refused, and kept in the home', async () => {
  let skew = 0;
  const clock = { ...systemClock, now: () => Date.now() + skew };
  const { b, offer, watch, task, last, folder, started, worktrees } = await scene({ clock });
  const id = await offer('echo late > file; touch $OUT/started; until [ -e $OUT/go ]; do sleep 0.02; done');
  const watching = watch();
  await started();
  skew = 3_600_000;
  await b.tasks.claim(id);
  writeFileSync(join(folder, 'go'), '');
  await watching;
  expect(task(id)).toMatchObject({ state: 'submitted', assignees: ['b'], patch: null });
  const [kept] = readdirSync(join(folder, 'home/kept'));
  expect(readFileSync(join(folder, 'home/kept', kept), 'utf8')).toContain('+late');
  expect(last(id)).toMatchObject({ to: ['operator'], body: expect.stringContaining(kept) });
  expect(worktrees()).toBe(0);
});

test('stopping gives the task back with no attempt counted, and cancelling ends the turn', async () => {
  const { operator, offer, watch, task, last, patchOf, started, runs } = await scene();
  const id = await offer('echo half > file; touch $OUT/started; sleep 600');
  const stop = new AbortController();
  const watching = watch({ stop: stop.signal });
  await started();
  stop.abort();
  await watching;
  expect(task(id)).toMatchObject({ ready: true, failures: 0 });
  expect(await patchOf(last(id).id)).toContain('+half');

  const again = watch();
  await until(() => task(id).claim);
  await operator.reply(id, { subject: 'Never mind', state: 'canceled' });
  await again;
  expect(runs()).toEqual(['stopped', 'stopped']);
});

test('a turn that runs out of time counts as a failed attempt', async () => {
  const { offer, watch, last } = await scene({ clock: { ...systemClock, now: () => 1_800_000_000_000 } });
  const id = await offer('sleep 600');
  await expect(watch({ seconds: 1, attempts: 1 })).rejects.toMatchObject({ code: 'run-failed' });
  expect(last(id)).toMatchObject({ state: 'failed', subject: 'The agent ran out of time (attempt 1 of 1)' });
});

test('under review, work is handed in, and goes on from its patch when it is sent back', async () => {
  const { b, offer, watch, task, patchOf } = await scene({ profile: review });
  const id = await offer('echo again >> file', { roles: { b: 'reviewer' } });
  await watch();
  expect(task(id)).toMatchObject({ state: 'reviewing', claim: null, assignees: ['a'] });
  await b.reply(id, { subject: 'Once more', state: 'needs-work' });
  await watch();
  expect(task(id).state).toBe('reviewing');
  expect(await patchOf(task(id).patch)).toContain('+again\n+again');
});

test('a spent grant holds its own tasks alone, and strangers are not served', async () => {
  const { operator, b, offer, watch, task } = await scene();
  const { id: grant } = await operator.decisions.createGrant({ subject: 'One run', budget: { runs: 1 } });
  const ids = [
    await offer('true', {}, b),
    await offer('true', { grant }),
    await offer('true', { grant }),
    await offer('true'),
  ];
  await expect(watch({ acceptFrom: [], repository: undefined })).rejects.toMatchObject({ code: 'grant-spent' });
  expect(ids.map((id) => (task(id).ready ? 'ready' : task(id).state))).toEqual([
    'ready',
    'completed',
    'ready',
    'completed',
  ]);
});
