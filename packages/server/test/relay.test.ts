import { once } from 'node:events';
import { request } from 'node:http';
import { Hub, Identity } from '@ringi/core';
import { restoreLog, sha256 } from '@ringi/core/internals';
import { signRequest } from '@ringi/core/relay';
import { expect, onTestFinished, test } from 'vitest';
import { serveOnLoopback } from '../../../test/support/loopback.ts';
import { slotsOf, startRelay } from './relay-support.ts';

const garbage = { bytes: Buffer.from('garbage'), label: '', signals: [], attachments: [] };
const denied = (message) => ({ fault: 'denied', message: expect.stringContaining(message) });

async function team(options = {}, roomOptions = {}) {
  const relay = await startRelay(options);
  onTestFinished(relay.stop);
  const hub = await relay.createHub();
  const operator = await hub.createRoom('r', roomOptions);
  const join = async (agent, machine = relay.machine()) => machine.redeem(await hub.invite('r'), agent);
  return { relay, hub, operator, join, stored: () => slotsOf(relay.store, `team.${operator.log.name}`) };
}

test('members talk in a sealed room, and the store holds none of their words', async () => {
  const { relay, operator, join, stored } = await team();
  const machine = relay.machine({ pollMs: 3_600_000 });
  const ana = await join('ana', machine);
  await machine.sync();
  expect(machine.rooms().map(({ name }) => name)).toEqual(['r']);
  // With polling an hour away, only `changed` can wake this reader.
  const waiting = ana.inbox.wait();
  await operator.send({ subject: 'tangerine', to: ['ana'], files: [{ path: 'f', bytes: Buffer.from('quince') }] });
  const [message] = (await waiting).messages;
  expect(Buffer.from(await ana.messages.file(message.id, 'f')).toString()).toBe('quince');
  expect(Buffer.concat(await stored()).toString()).not.toMatch(/tangerine|quince/);
  expect(relay.reported).toEqual([]);
});

test('a stranger can do nothing, and a member nothing outside its room', async () => {
  const { relay, hub, operator, join, stored } = await team();
  const other = await hub.createRoom('other');
  const ana = relay.open({ secret: (await join('ana')).author.identity.exportSecret() });
  const before = await stored();
  for (const [store, log] of [
    [relay.open(), operator.log.name],
    [relay.open(), 'hub'],
    [ana, other.log.name],
  ]) {
    const length = (await slotsOf(relay.store, `team.${log}`)).length;
    for (const attempt of [
      () => slotsOf(store, log),
      () => store.append(log, length, garbage),
      () => store.append(log, length + 1, garbage),
      () => store.blob(log, 0, sha256('')),
      () => store.changed(log, 0, new AbortController().signal),
      () => store.signals.list(log),
      () => store.signals.add(log, [{ slot: 0, name: 'opened/a' }]),
      () => store.erase(log),
    ])
      await expect(attempt()).rejects.toMatchObject(denied('only a room'));
    expect(await slotsOf(relay.store, `team.${log}`)).toHaveLength(length);
  }
  await expect(ana.erase(operator.log.name)).rejects.toMatchObject({ fault: 'denied' });
  await expect(ana.append('fresh.0a1b2c3d', 0, garbage)).rejects.toMatchObject({ fault: 'denied' });
  expect(await stored()).toEqual(before);
});

test("a member reads the hub's log and cannot write to it", async () => {
  const { relay, hub, join } = await team();
  const machine = relay.machine();
  await join('ana', machine);
  await machine.sync();
  await expect(machine.log.store.append('hub', hub.log.head().slot + 1, garbage)).rejects.toMatchObject({
    fault: 'denied',
  });
});

test('a stranger cannot create a hub, and learns what to ask for', async () => {
  const { relay } = await team();
  const root = Identity.generate();
  const create = (place) => Hub.create({ name: 'x', root, store: relay.open({}, `ringi+${relay.base}/${place}`) });
  await expect(create('x')).rejects.toMatchObject({ hint: expect.stringContaining(`--allow-root ${root.publicKey}`) });
  await expect(create('team')).rejects.toMatchObject(denied('already has a hub'));
  expect(await slotsOf(relay.store, 'x.hub')).toEqual([]);
});

test.each([true, false])('removal through one relay shuts the member out of another (sealed: %s)', async (sealed) => {
  const { relay, operator, join } = await team({}, { sealed });
  const second = await startRelay({ store: relay.store });
  onTestFinished(second.stop);
  const ana = await join('ana', second.machine({ root: relay.root.publicKey }));
  const { id } = await ana.send({ subject: 'work', task: true });
  await operator.reply(id, { subject: 'no' });
  await operator.members.remove('ana');
  await expect(ana.sync()).rejects.toMatchObject(denied('was removed'));
});

test('a machine goes on with its other seat when one is removed', async () => {
  const { relay, operator, join } = await team();
  const machine = relay.machine();
  const [ana, bo] = [await join('ana', machine), await join('bo', machine)];
  await operator.members.remove('ana');
  expect((await bo.send({ subject: 'still here' })).queued).toBe(false);
  await expect(ana.send({ subject: 'me too' })).rejects.toMatchObject({ code: 'not-a-member' });
});

test('an invitation gives access only while it is open', async () => {
  const { relay, hub, operator } = await team();
  const once = await hub.invite('r');
  await relay.machine().redeem(once, 'ana');
  await expect(relay.machine().redeem(once, 'bo')).rejects.toMatchObject(denied('has been used'));
  const brief = await hub.invite('r', { lifetime: 1 });
  await expect(relay.machine().redeem(brief, 'bo')).rejects.toMatchObject(denied('has expired'));
  const cancelled = await hub.invite('r');
  await operator.members.remove('ana');
  await expect(relay.machine().redeem(cancelled, 'bo')).rejects.toMatchObject(denied('was cancelled'));
});

test('a member writes back a wiped room and hub, attachments too', async () => {
  const { relay, operator, join, stored } = await team();
  await operator.send({ subject: 'before ana', files: [{ path: 'f', bytes: Buffer.from('kept') }] });
  const machine = relay.machine();
  const ana = await join('ana', machine);
  await ana.send({ subject: 'after' });
  await machine.sync();
  const before = await stored();
  for (const log of ['hub', operator.log.name]) await relay.store.erase(`team.${log}`);
  await ana.sync();
  expect(ana.alarms()).toMatchObject([{ kind: 'rollback' }]);
  await restoreLog(machine.log, machine.log.store);
  await ana.repair();
  expect(await stored()).toEqual(before);
  expect(await operator.verify()).toMatchObject({ ok: true });
});

test('a deleted room cannot be written back', async () => {
  const { hub, join, stored } = await team();
  const ana = await join('ana');
  await hub.deleteRoom('r');
  await expect(ana.repair()).rejects.toMatchObject({ fault: 'denied' });
  expect(await stored()).toEqual([]);
});

test('a signature holds for one request, host, time and body', async () => {
  const { relay, operator, stored } = await team();
  const before = await stored();
  const target = `/relay/team/${operator.log.name}/slots?from=${before.length}`;
  const json = JSON.stringify([{ digest: sha256('right'), size: 5, label: '', signals: [], attachments: [] }]);
  async function post({ signedFor = target, body = `${json}right`, ...claim }) {
    const fields = { host: '127.0.0.1', time: Date.now(), json: { size: json.length, digest: sha256(json) }, ...claim };
    const authorization = signRequest({ identity: relay.root }, 'POST', signedFor, fields);
    return (await fetch(relay.base + target, { method: 'POST', headers: { authorization }, body })).status;
  }
  expect((await fetch(relay.base + target, { method: 'POST', body: `${json}right` })).status).toBe(401);
  expect(await post({ signedFor: `${target}0` })).toBe(401);
  expect(await post({ host: 'other.test' })).toBe(401);
  expect(await post({ time: Date.now() - 600_000 })).toBe(401);
  expect(await post({ body: `${json}wrong` })).toBe(400);
  expect(await post({ body: `${json}rig` })).toBe(400);
  const oversized = { ...garbage, bytes: Buffer.alloc(5 * 1024 * 1024) };
  await expect(operator.log.store.append(operator.log.name, before.length, oversized)).rejects.toThrow();
  expect(await stored()).toEqual(before);
  expect(await post({})).toBe(200);
});

test('a wrong address is named as such', async () => {
  const { relay } = await team();
  const page = await serveOnLoopback((_request, response) => response.end(''));
  await expect(slotsOf(relay.open({}, `ringi+${page.url}/team`), 'hub')).rejects.toMatchObject({ fault: 'missing' });
  await page.stop();
  await expect(relay.open({}, `ringi+${page.url}`).append('hub', 0, garbage)).rejects.toMatchObject({
    fault: 'unreachable',
  });
  expect(() => relay.open({}, 'ringi+https://me:secret@relay.test/team')).toThrow(/not the URL of a relay/);
});

test('only a few large uploads from unknown keys are taken at once, and members are not held up', async () => {
  const { relay, operator } = await team();
  const path = '/relay/team/empty/slots?from=0';
  const size = 1024 * 1024;
  const claim = { host: '127.0.0.1', json: { size, digest: sha256('') }, time: Date.now() };
  const authorization = signRequest({ identity: Identity.generate() }, 'POST', path, claim);
  const begin = () => {
    const headers = { authorization, 'content-length': size };
    const upload = request(relay.base + path, { method: 'POST', headers, agent: false }).on('error', () => {});
    upload.flushHeaders();
    return {
      upload,
      status: once(upload, 'response').then(
        ([{ statusCode }]) => statusCode,
        () => undefined,
      ),
    };
  };
  const begun = Array.from({ length: 5 }, begin);
  expect(await Promise.race(begun.map(({ status }) => status))).toBe(429);
  await operator.send({ subject: 'large', files: [{ path: 'f', bytes: Buffer.alloc(size) }] });

  for (const { upload } of begun) upload.destroy();
  const statusOfAnother = () => {
    const { upload, status } = begin();
    upload.end(Buffer.alloc(size));
    return status;
  };
  await expect.poll(statusOfAnother, { timeout: 30_000 }).toBe(400);
});
