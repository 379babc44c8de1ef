import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { memoryStore, ping, StoreError } from '@ringi/core';
import { describe, expect, test } from 'vitest';
import { until } from '../../../../test/support/waiting.ts';
import { systemClock } from '../../../core/src/internals.ts';
import { newRotation } from '../../../core/src/log/room-keys.ts';
import { newSecretKey } from '../../../core/src/log/seal.ts';
import { subjects, writeAround } from '../../../core/test/support.ts';
import { scene } from './support.ts';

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

  test('it outlasts a false room key', async () => {
    const { start, tell, seen, operator, b } = await scene({ sealed: true });
    await tell('work');
    const holders = operator.members.list().map(({ key }) => key);
    await operator.members.invite({ lifetime: 60_000 });
    const rotation = newRotation(holders, newSecretKey());
    await writeAround(b, [{ type: 'rotate', rotation }], { epoch: 1, time: Date.now() + 120_000 });
    const watcher = start();
    await Promise.race([watcher.ended, until(() => seen('unreachable'))]);
    await operator.members.remove('b');
    await until(() => seen('settled'));
    await watcher.stop();
    expect(operator.runs.list()).toMatchObject([{ outcome: 'ok' }]);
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
