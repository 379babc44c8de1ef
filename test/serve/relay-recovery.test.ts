import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { machine } from '../support/cli.ts';
import { apiClient, serve } from '../support/serve.ts';

/** The relay runs in the operator's home, and ana has joined from another. */
async function team() {
  const operator = machine();
  const relay = await serve(operator);
  const { root } = await operator.json(['hub', 'create', 'team', '--url', `ringi+${relay.url}/team`]);
  await operator.json(['room', 'create', 'r']);
  writeFileSync(join(operator.cwd, 'notes.txt'), 'kept');
  const { id } = await operator.json(['send', '-m', 'before ana', '--attach', 'notes.txt']);
  const elsewhere = machine();
  const ana = elsewhere.chat('ana');
  await ana.json(['join', (await operator.json(['room', 'invite'])).invitation, '--as', 'ana']);
  const stopRelay = () => relay.child.kill('SIGTERM') && relay.done;
  return { operator, relay, root, id, elsewhere, ana, stopRelay };
}

test('a member repairs a wiped relay, once that allows the root', async () => {
  const { operator, relay, root, elsewhere, ana, stopRelay } = await team();
  await stopRelay();
  const replacement = machine();
  const empty = await serve(replacement, [], relay.port);
  expect(await ana.fails(['agent', 'send', '-m', 'x'])).toMatchObject({
    exit: 6,
    hint: expect.stringContaining('repair'),
  });
  expect((await elsewhere.fails(['repair'])).hint).toContain(`--allow-root ${root}`);
  empty.child.kill('SIGTERM');
  await empty.done;
  await serve(replacement, ['--allow-root', root], relay.port);
  expect(await elsewhere.json(['repair'])).toMatchObject({ rooms: [{ name: 'r' }], alarms: [] });
  await ana.json(['agent', 'send', '-m', 'back']);
  expect(await operator.json(['verify'])).toMatchObject({ ok: true });
});

test('the operator repairs the relay of its own home', async () => {
  const { operator, relay, ana, stopRelay } = await team();
  await operator.json(['log']);
  await stopRelay();
  rmSync(join(operator.home, 'relay'), { recursive: true });
  await serve(operator, [], relay.port);
  await operator.json(['repair']);
  expect(await ana.json(['agent', 'verify'])).toMatchObject({ ok: true });
});

test('a hub is copied from a relay and to one, also by a member', async () => {
  const { operator, root, id, elsewhere, ana } = await team();
  await operator.json(['hub', 'copy', 'team', 'backup']);
  expect(await operator.text(['cat', id, 'notes.txt', '--hub', 'backup'])).toBe('kept');
  const closed = await serve(machine());
  expect((await operator.fails(['hub', 'copy', 'team', `ringi+${closed.url}/new`])).hint).toContain(
    `--allow-root ${root}`,
  );

  await operator.json(['room', 'create', 'not-for-ana']);
  const { url } = await serve(machine(), ['--allow-root', root]);
  const copied = await elsewhere.json(['hub', 'copy', 'team', `ringi+${url}/new`]);
  expect(copied).toMatchObject({ rooms: [{ name: 'r' }], skipped: ['not-for-ana'] });
  await elsewhere.json(copied.add.split(' ').slice(1));
  expect(await ana.json(['agent', 'verify'])).toMatchObject({ ok: true });
  expect(await operator.json(['hub', 'copy', 'team', `ringi+${url}/new`])).toMatchObject({ skipped: [] });
});

test('a member learns that its room was deleted', async () => {
  const { operator, ana } = await team();
  await operator.json(['room', 'delete', 'r', '--yes']);
  expect(await ana.fails(['agent', 'inbox'])).toMatchObject({ exit: 1, code: 'room-deleted' });
});

test('a server sends what a token queued while the store was away', async () => {
  const { operator, relay, ana, stopRelay } = await team();
  const { token } = await operator.json(['token', 'create', 'r/bot']);
  const bot = apiClient((await serve(operator)).url, token);
  const events = await bot.events();
  await events.next();
  await stopRelay();
  expect(await events.next()).toMatchObject({ event: 'status', data: { stale: true } });
  await events.close();
  expect(await bot.call('send', { subject: 'later', to: ['ana'] })).toMatchObject({ status: 200, queued: true });
  await serve(operator, [], relay.port);
  expect((await ana.json(['agent', 'wait'])).messages).toMatchObject([{ subject: 'later' }]);
});
