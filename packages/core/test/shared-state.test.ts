import { expect, it } from 'vitest';
import { systemClock } from '../src/internals.ts';
import { roomWith, writeAround } from './support.ts';

const places = (...paths) => paths.map((path) => ({ repo: 'app', path }));

it('never restarts a version, and answers a stale write with the current value', async () => {
  const { a, b } = await roomWith(['a', 'b'], { sealed: true });
  expect(await a.board.set('a/b', null, { ifVersion: 0 })).toMatchObject({ version: 1, exists: true });
  expect(await a.board.delete('a/b', { ifVersion: 1 })).toMatchObject({ version: 2, exists: false });
  expect(await a.board.set('a/b', 'new', { ifVersion: 0 })).toMatchObject({ version: 3 });
  await expect(b.board.set('a/b', 'stale', { ifVersion: 1 })).rejects.toMatchObject({
    kind: 'conflict',
    details: { value: 'new', version: 3, by: 'a' },
  });
  expect(b.board.get('a-b')).toMatchObject({ version: 0, exists: false });
});

it('writes a patch whole or not at all', async () => {
  const { a } = await roomWith(['a']);
  await a.board.patch(JSON.parse('{"x": 1, "__proto__": 2, "😀": 3}'));
  await expect(a.board.patch({ x: 2, y: 2 }, { ifVersions: { y: 4 } })).rejects.toMatchObject({ kind: 'conflict' });
  await expect(a.board.patch({ x: 2, y: 'y'.repeat(70_000) })).rejects.toThrow('64 KiB');
  await expect(a.board.patch({ x: 2, ['k'.repeat(201)]: 1 })).rejects.toThrow('cannot be a key');
  expect(a.board.list().map(({ value }) => value)).toEqual([3, 2, 1]);
});

it.each([
  ['key by key', { required: ['phase'] }],
  ['whole', { allOf: [{ required: ['phase'] }] }],
])('enforces a schema that judges the board %s, also around the writer', async (_, rest) => {
  const { hub } = await roomWith([]);
  const room = await hub.createRoom('s', { boardSchema: { properties: { phase: { enum: ['plan'] } }, ...rest } });
  await expect(room.board.set('note', 1)).rejects.toThrow('required');
  await room.board.patch({ phase: 'plan', note: 1 });
  await room.board.set('note', 2);
  await expect(room.board.delete('phase')).rejects.toMatchObject({ code: 'schema-violation' });
  const changes = [{ name: 'phase', value: 'ship' }];
  expect(await writeAround(room, [{ type: 'board', changes }])).toMatchObject({ reason: 'schema-violation' });
  expect(await writeAround(room, [{ type: 'board-schema', schema: {} }])).toMatchObject({ reason: 'schema-fixed' });
  await expect(hub.createRoom('t', { boardSchema: { type: 'thing' } })).rejects.toMatchObject({
    code: 'bad-board-schema',
  });
});

it('refuses an overlapping reservation whole, naming the holder and the reason', async () => {
  const { a, b } = await roomWith(['a', 'b']);
  await a.reservations.reserve(places('src/**/*.ts'), { reason: 'renaming' });
  await a.reservations.reserve(places('docs/'), { shared: true });
  await expect(b.reservations.reserve(places('README.md', 'src/a.ts'))).rejects.toThrow(/reserved by a .* "renaming"/);
  await expect(b.reservations.reserve(places('docs/a.md'))).rejects.toMatchObject({ details: { holder: 'a' } });
  await b.reservations.reserve([...places('docs/a.md'), { repo: 'other', path: 'src/a.ts' }], { shared: true });
  await expect(a.reservations.reserve(places('docs/'))).rejects.toMatchObject({ details: { holder: 'b' } });
  await expect(a.reservations.reserve(places('../x'))).rejects.toMatchObject({ code: 'bad-reservation' });
  expect(a.reservations.list()).toHaveLength(4);
});

it('ends reservations on expiry, release, leaving and removal, and renews them', async () => {
  let now = Date.now();
  const { operator, a, b, c } = await roomWith(['a', 'b', 'c'], { clock: { ...systemClock, now: () => now } });
  await a.reservations.reserve(places('x', 'y'), { lifetime: 1000, reason: 'why' });
  expect(await a.reservations.reserve(places('y'))).toMatchObject([{ path: 'y', reason: 'why' }]);
  now += 1000;
  await b.reservations.reserve(places('x', 'dir/'));
  await c.reservations.reserve(places('z'));
  await expect(b.reservations.release(undefined, { holder: 'a' })).rejects.toMatchObject({ code: 'operator-only' });
  await expect(b.reservations.release(places('y'))).rejects.toMatchObject({ code: 'not-reserved' });
  expect(await b.reservations.release(places('dir'))).toHaveLength(1);
  await a.members.leave();
  await operator.members.remove('c');
  expect(operator.reservations.list()).toMatchObject([{ holder: 'b', path: 'x' }]);
});

it('tells busy, idle, stopped and gone apart, and a status reaches no inbox', async () => {
  const { operator, a, c, d } = await roomWith(['a', 'b', 'c', 'd']);
  await a.members.setStatus('busy', 'reading the parser');
  await c.members.setListener('nobody');
  await d.members.leave();
  expect(operator.members.list().map(({ state }) => state)).toEqual(['idle', 'busy', 'idle', 'stopped', 'gone']);
  expect(operator.members.get('a').status.text).toBe('reading the parser');
  expect(operator.inbox.unread().all).toBe(0);
});
