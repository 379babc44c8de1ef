import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ping } from '@ringi/core';
import { describe, expect, test } from 'vitest';
import { until } from '../../../../test/support/waiting.ts';
import { subjects } from '../../../core/test/support.ts';
import { scene } from './support.ts';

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
