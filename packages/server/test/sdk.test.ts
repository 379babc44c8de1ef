import { connect, createRoom, join, newSecret } from '@ringi/store-http/sdk';
import { expect, onTestFinished, test } from 'vitest';
import { subjects } from '../../core/test/support.ts';
import { slotsOf, startRelay } from './relay-support.ts';

async function pair() {
  const relay = await startRelay();
  onTestFinished(relay.stop);
  const host = await createRoom({ url: relay.url, name: 'r', secret: relay.root.exportSecret() });
  return { relay, host, ana: await join(await host.invite(), { as: 'ana' }) };
}

test('create, invite, join, send, read, watch, board and remove', async () => {
  const { relay, host, ana } = await pair();
  await host.send({ subject: 'tangerine', to: ['ana'] });
  expect(subjects(await ana.read())).toEqual(['tangerine']);
  const seen = [];
  for await (const messages of ana.watch()) {
    if (seen.push(...subjects(messages)) === 2) break;
    await host.send({ subject: 'second' });
  }
  expect(seen).toEqual(['tangerine', 'second']);

  await ana.board.set('phase', 'quince', { ifVersion: 0 });
  await expect(host.board.set('phase', 'late', { ifVersion: 0 })).rejects.toMatchObject({ kind: 'conflict' });
  expect(host.board.get('phase')).toMatchObject({ value: 'quince', by: 'ana' });
  expect(Buffer.concat(await slotsOf(relay.store, `team.${host.room.log.name}`)).toString()).not.toMatch(
    /tangerine|quince/,
  );

  await host.remove('ana');
  await expect(ana.read()).rejects.toThrow(/was removed/);
});

test('a seat comes back with its unread mail, and notices a rollback', async () => {
  const { relay, host, ana } = await pair();
  await host.send({ subject: 'one' });
  await ana.markRead(await ana.read());
  await host.send({ subject: 'two' });
  const again = await connect(JSON.parse(JSON.stringify(ana.seat())));
  expect(subjects(await again.read())).toEqual(['two']);
  expect(await (await connect(host.seat())).invite()).toMatch(/^ringi-invite/);

  await again.sync();
  const log = `team.${host.room.log.name}`;
  const earlier = (await slotsOf(relay.store, log)).slice(0, -1);
  await relay.store.erase(log);
  for (const [slot, bytes] of earlier.entries())
    await relay.store.append(log, slot, { bytes, label: '', signals: [], attachments: [] });
  await expect(connect(again.seat())).rejects.toMatchObject({ kind: 'alarm' });
});

test('a send fails, and is not reported as queued, when the relay is gone', async () => {
  const relay = await startRelay();
  const host = await createRoom({ url: relay.url, name: 'r', secret: relay.root.exportSecret() });
  await expect(createRoom({ url: `${relay.url}2`, name: 'r', secret: newSecret() })).rejects.toThrow(/root key/);
  await relay.stop();
  await expect(host.send({ subject: 'lost?' })).rejects.toMatchObject({ kind: 'unreachable' });
});
