import { setImmediate } from 'node:timers/promises';
import { Hub, Identity, memoryStore } from '@ringi/core';
import { expect, it } from 'vitest';
import { sqliteReplica } from '../src/replica.ts';

const TEXTS = [
  '🦀Rust ❤️go',
  'İstanbul ΟΔΟΣΑ',
  'バッジの色を修正しました',
  'cafe\u0301teria ｆｕｌｌ',
  'snake_case "NOT" v1.2',
];
const FOUND = { rust: 0, go: 0, İstanbul: 1, ΟΔΟΣ: 1, 修正: 2, 色: 2, café: 3, full: 3, 'case not': 4, '"v1.2': 4 };

it.each([
  ['memory', undefined],
  ['SQLite', () => sqliteReplica(':memory:')],
])('finds words in any script on a replica in %s', async (_, replica) => {
  const hub = await Hub.create({ name: 'h', store: memoryStore(), root: Identity.generate(), replica });
  const room = await hub.createRoom('r');
  for (const subject of TEXTS) await room.send({ subject });
  const search = async (query) => (await room.messages.search(query)).map(({ subject }) => TEXTS.indexOf(subject));
  for (const [query, index] of Object.entries(FOUND)) expect([query, await search(query)]).toEqual([query, [index]]);
  for (const query of ['正修', 'ust', '*', 'rust OR full']) expect(await search(query)).toEqual([]);
  await hub.close();
});

it.each([
  ['many', 3000, 'short'],
  ['long', 30, 'long '.repeat(10_000)],
])('lets other work run while the first search indexes %s messages', async (_, length, body) => {
  const replica = () => sqliteReplica(':memory:');
  const hub = await Hub.create({ name: 'h', store: memoryStore(), root: Identity.generate(), replica });
  const room = await hub.createRoom('r');
  await Promise.all(Array.from({ length }, () => room.send({ subject: 'note', body })));
  const [newest] = room.messages.list({ limit: 1 });
  const searching = room.messages.search('note', { limit: 0 });
  await setImmediate();
  expect(room.log.replica.text.last()).toBeLessThan(newest.position);
  const [found, foundMeanwhile] = await Promise.all([searching, room.messages.search('note', { limit: 0 })]);
  expect([found.length, foundMeanwhile.length]).toEqual([length, length]);
  await hub.close();
});

it('finds every word that starts alike, whether there are few or many', () => {
  const replica = sqliteReplica(':memory:');
  const words = Array.from({ length: 200 }, (_, n) => `w${n}`);
  replica.transaction(() => words.map((word, n) => replica.text.add(n, [word, 'x'.repeat(n ? 1 : 40_000)])));
  for (const start of ['w', 'w1', 'w2', 'w19', 'w199', 'w200']) {
    const found = replica.text.find([start, 'x'], 200).map((n) => words[n]);
    expect(found).toEqual(words.filter((word) => word.startsWith(start)).reverse());
  }
  replica.close();
});
