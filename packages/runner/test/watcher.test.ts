import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { memoryStore, ping, StoreError } from '@ringi/core';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { systemClock } from '../../core/src/internals.ts';
import { roomWith } from '../../core/test/support.ts';
import { MailSource, parseAgent, Watcher } from '../src/index.ts';

const until = (condition) => vi.waitUntil(condition, { timeout: 60_000, interval: 5 });
const subjects = (messages) => messages.map(({ subject }) => subject);

/** A room whose agent `a` can be watched. By default its command appends its input to a file. */
async function scene(machine = {}) {
  const room = await roomWith(['a', 'b'], { pollMs: 20, ...machine });
  const cwd = mkdtempSync(join(tmpdir(), 'ringi-watcher-'));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  const events = [];
  const watch = ({ exec = 'cat >>input', metered, ...options } = {}) => {
    const sources = [new MailSource(room.a, options)];
    const report = (event) => events.push(event);
    return new Watcher(room.a, { agent: parseAgent({ exec, metered }), sources, cwd, report, ...options }).watch();
  };
  return {
    ...room,
    cwd,
    events,
    once: (options) => watch({ once: true, ...options }),
    start(options) {
      const stop = new AbortController();
      const ended = watch({ stop: stop.signal, ...options });
      onTestFinished(() => stop.abort());
      return {
        ended,
        stop() {
          stop.abort();
          return ended;
        },
      };
    },
    grant: async (budget) => (await room.operator.decisions.createGrant({ subject: 'funds', budget })).id,
    tell: async (subject, draft = {}, from = room.operator) => (await from.send({ subject, to: ['a'], ...draft })).id,
    runs: () => room.a.runs.list({ limit: 0 }),
    input: () => readFileSync(join(cwd, 'input'), 'utf8'),
    has: (file) => existsSync(join(cwd, file)),
    notices: () => room.operator.inbox.read({ named: true }).messages,
    seen: (name) => events.filter(({ event }) => event === name).length,
  };
}

describe('what wakes it', () => {
  test('marks, presence, receipts, pings and mail to everyone start no run', async () => {
    const { operator, a, b, once, runs, tell, input } = await scene();
    const { id } = await a.send({ subject: 'task', to: ['b'], task: true });
    await b.inbox.markShown(b.inbox.read().messages);
    await b.tasks.take(id);
    await b.members.setListener('chat');
    await b.runs.settle((await b.runs.reserve({ host: 'exec', task: id })).id, { outcome: 'ok', millis: 1 });
    await ping(b, 'a', { stop: AbortSignal.abort() });
    await operator.send({ subject: 'for everyone' });
    await once();
    expect(runs().filter(({ seat }) => seat === 'a')).toEqual([]);

    const named = await tell('for you');
    await once();
    expect(runs().at(-1)).toMatchObject({ seat: 'a', messages: [named] });
    expect(input()).toMatch(/for everyone[\s\S]*for you/);
    expect(a.inbox.unread().all).toBe(0);
  });

  test('what arrives during a run becomes one next run', async () => {
    const { start, tell, runs, has, cwd, seen } = await scene();
    const first = await tell('one');
    const watcher = start({ exec: 'touch began; until [ -e go ]; do sleep 0.02; done' });
    await until(() => has('began'));
    const later = [await tell('two'), await tell('three')];
    writeFileSync(join(cwd, 'go'), '');
    await until(() => seen('settled') === 2);
    await watcher.stop();
    expect(runs().map(({ messages }) => messages)).toEqual([[first], later]);
  });

  test('mail from others than --accept-from reaches no run, and stays in the inbox', async () => {
    const { a, b, once, tell, input } = await scene();
    await tell('stranger', {}, b);
    await b.send({ subject: 'stranger to all' });
    await tell('boss');
    await once({ acceptFrom: ['c'] });
    await once({ acceptFrom: ['c'] });
    expect(input().match(/boss|stranger/g)).toEqual(['boss']);
    expect(subjects(a.inbox.read().messages)).toContain('stranger');
  });

  test('blocked work waits for what it depends on', async () => {
    const { b, once, tell, runs } = await scene();
    const first = await tell('first', { task: true, to: ['b'] });
    const second = await tell('second', { task: true, after: [first] });
    await once();
    expect(runs()).toEqual([]);
    await b.reply(first, { subject: 'done', state: 'completed' });
    await once();
    expect(runs()).toMatchObject([{ task: second }]);
  });

  test('work that was canceled before it ran starts no run, and goes along with the next', async () => {
    const { operator, once, tell, runs } = await scene();
    const task = await tell('work', { task: true });
    const cancel = (await operator.reply(task, { subject: 'never mind', state: 'canceled' })).id;
    await once();
    expect(runs()).toEqual([]);
    const next = await tell('hello');
    await once();
    expect(runs()).toMatchObject([{ messages: [task, cancel, next] }]);
  });

  test('mail that a chat has read meanwhile is not run again', async () => {
    const { a, once, tell, runs } = await scene();
    await tell('one');
    await expect(once({ exec: 'false' })).rejects.toMatchObject({ code: 'run-failed' });
    await a.inbox.markShown(a.inbox.read().messages);
    await once();
    expect(runs()).toHaveLength(1);
  });

  test('the output of a run on private mail stays out of the log', async () => {
    const { once, tell, runs } = await scene();
    await tell('secret', { private: true });
    await once({ exec: 'cat' });
    expect(runs()).toMatchObject([{ outcome: 'ok', tail: '' }]);
  });

  test('nor does that of a run during which private mail came, which it may have read', async () => {
    const { once, tell, runs, has, cwd } = await scene();
    await tell('open');
    const watching = once({ exec: 'touch began; until [ -e go ]; do sleep 0.02; done; echo printed' });
    await until(() => has('began'));
    await tell('secret', { private: true });
    writeFileSync(join(cwd, 'go'), '');
    await watching;
    expect(runs().map(({ tail }) => tail)).toEqual(['', '']);
  });
});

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
    const profile = JSON.parse(readFileSync(new URL('../../core/test/review-1.json', import.meta.url), 'utf8'));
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

describe('trouble', () => {
  test('it backs off, then gives up with the mail kept and the operator told', async () => {
    let skipped = 0;
    const { a, start, tell, runs, events, notices } = await scene({
      clock: { ...systemClock, now: () => Date.now() + skipped },
    });
    await tell('work');
    const report = (event) => {
      events.push(event);
      if (event.event === 'backoff') skipped += event.seconds * 1000;
    };
    await expect(start({ exec: 'echo broken; exit 3', report }).ended).rejects.toMatchObject({ code: 'gave-up' });
    expect(events.flatMap(({ seconds }) => seconds ?? [])).toEqual([1, 4, 16]);
    expect(runs()).toMatchObject(Array(4).fill({ outcome: 'failed', exitCode: 3, tail: 'broken' }));
    expect([subjects(a.inbox.read().messages), notices().length]).toEqual([['work'], 1]);
    expect(a.members.get('a').listener).toBe('nobody');
  });

  test('a run ends at its time limit', async () => {
    const { once, tell, runs } = await scene();
    await tell('work');
    await expect(once({ exec: 'sleep 600', seconds: 1 })).rejects.toThrow('time limit');
    expect(runs()).toMatchObject([{ outcome: 'timeout' }]);
  });

  test('it answers a ping in the middle of a run, and ends the run when its seat is removed', async () => {
    const { operator, start, tell, has } = await scene();
    await tell('work');
    const { ended } = start({ exec: 'touch began; sleep 600' });
    await until(() => has('began'));
    expect(await ping(operator, 'a', { stop: AbortSignal.timeout(60_000) })).toEqual({
      listener: 'watcher',
      busy: true,
    });
    await Promise.all([expect(ended).rejects.toMatchObject({ code: 'not-a-member' }), operator.members.remove('a')]);
  });

  test('it outlasts an unreachable store, then delivers what was queued and settles', async () => {
    const real = memoryStore();
    let down = false;
    const reach = () => {
      if (down) throw new StoreError('unreachable', 'down');
      return real;
    };
    const store = {
      append: async (...args) => reach().append(...args),
      read: (...args) => reach().read(...args),
      close() {},
    };
    const { a, start, tell, runs, has, cwd, seen, notices } = await scene({ store, remote: true });
    await tell('work');
    const watcher = start({ exec: 'touch began; until [ -e go ]; do sleep 0.02; done; echo ringi-usage tokens=7' });
    await until(() => has('began'));
    down = true;
    expect(await a.send({ subject: 'result', to: ['operator'] })).toMatchObject({ queued: true });
    writeFileSync(join(cwd, 'go'), '');
    await until(() => seen('unreachable'));
    down = false;
    await until(() => seen('reachable'));
    await watcher.stop();
    expect(runs()).toMatchObject([{ outcome: 'ok', tokens: 7 }]);
    expect(subjects(notices())).toEqual(['result']);
  });

  test('a reservation whose answer was lost is paid once', async () => {
    const real = memoryStore();
    let [armed, down, skipped] = [false, false, 0];
    const store = {
      async append(log, slot, entry) {
        if (down) throw new StoreError('unreachable', 'down');
        const outcome = await real.append(log, slot, entry);
        if (!armed || !entry.label.includes('(run')) return outcome;
        [armed, down, skipped] = [false, true, 60_000];
        throw new StoreError('unknown', 'no answer');
      },
      read(...args) {
        if (down) throw new StoreError('unreachable', 'down');
        return real.read(...args);
      },
    };
    const { start, tell, runs, seen } = await scene({
      store,
      clock: { ...systemClock, now: () => Date.now() + skipped },
    });
    await tell('work');
    armed = true;
    const watcher = start();
    await until(() => seen('unreachable'));
    down = false;
    await until(() => seen('settled'));
    await watcher.stop();
    expect(runs()).toMatchObject([{ outcome: 'ok' }]);
  });
});
