import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { decodeInvitation, Identity, memoryKeyring, memoryReplica, StoreError } from '../src/index.ts';
import { encodeEntry, findRoomState, sha256 } from '../src/internals.ts';
import * as sealing from '../src/log/seal.ts';
import { boxTo, newSecretKey, seal } from '../src/log/seal.ts';
import { keyHolders } from '../src/rules/epochs.ts';
import { putRaw, roomWith, subjects, writeAround } from './support.ts';

const epochOf = (room) => room.view(findRoomState).epoch;
const keyOf = (room) => room.author.identity.publicKey;
const currentKey = (room) => room.view((rows) => room.log.keys.current(rows));
const holdersOf = (room) => [...room.view((rows) => keyHolders(rows, Date.now()))];
const soundRotation = (key, old, holders) => ({
  check: sha256(key),
  previous: seal(old, key),
  boxes: boxTo(holders, key),
});

/** Each member has a machine of its own, and a rotation is due. */
async function sealedRoom() {
  const { hub, store, operator, elsewhere, gone } = await roomWith(['gone'], { sealed: true });
  const join = async (name) => (await elsewhere({ remote: true })).redeem(await hub.invite('r'), name);
  const [ana, mal] = [await join('ana'), await join('mal')];
  await ana.send({ subject: 'before' });
  await gone.members.leave();
  await mal.sync();
  return { hub, store, operator, ana, mal, join };
}

async function saySealed(room, subject, key) {
  const { slot, hash: chain } = room.head();
  const header = { room: room.id, slot: slot + 1, chain, author: room.me, time: Date.now(), blobs: [] };
  const body = seal(Buffer.from(JSON.stringify({ type: 'message', key: subject, to: ['all'], subject })), key);
  await putRaw(room, encodeEntry({ ...header, epoch: epochOf(room) }, `sealed ${body}`, room.author.identity));
}

async function rotate(room, rotation) {
  const outcome = await writeAround(room, [{ type: 'rotate', rotation }], { epoch: epochOf(room) });
  expect(outcome).toEqual({ verdict: 'counted' });
}

async function expectAllToRead(rooms, expected) {
  for (const room of rooms) {
    await room.sync();
    expect(subjects(room.messages.list()), room.me).toEqual(expected);
    room.log.rebuild();
    expect(subjects(room.messages.list()), `${room.me}, folded again`).toEqual(expected);
  }
}

const withFalseBoxFor = (victim) => (sound, room) => ({
  ...sound,
  boxes: { ...sound.boxes, ...boxTo([keyOf(room[victim])], newSecretKey()) },
});

describe.each([
  ['a false box for the root', withFalseBoxFor('operator'), newSecretKey],
  ['a false box for a member', withFalseBoxFor('ana'), newSecretKey],
  ['a false old key', (sound) => ({ ...sound, previous: seal(newSecretKey(), newSecretKey()) }), newSecretKey],
  ['a false box and the key that everyone has', withFalseBoxFor('ana'), currentKey],
])('after a rotation with %s', (_name, falsify, chooseKey) => {
  it('every holder names its author and writes nothing, until the root removes it', async () => {
    const room = await sealedRoom();
    const { operator, ana, mal, join } = room;
    const key = chooseKey(mal);
    await rotate(mal, falsify(soundRotation(key, currentKey(mal), holdersOf(mal)), room));
    const blame = { code: 'false-rotation', details: { by: 'mal', slot: mal.head().slot } };
    await expect(ana.send({ subject: 'lost' })).rejects.toMatchObject(blame);
    await saySealed(mal, 'for some', key);
    for (const each of [operator, ana]) await expect(each.send({ subject: 'lost' })).rejects.toMatchObject(blame);
    await expectAllToRead([operator, ana, mal], ['before']);

    await operator.members.remove('mal');
    await ana.send({ subject: 'after' });
    await expectAllToRead([operator, ana, await join('newcomer')], ['before', 'after']);
    await expectAllToRead([mal], ['before']);
  });
});

it("the root skips an invitee's false rotations, and one that is due does not stop it", async () => {
  const { hub, operator, ana, mal, join } = await sealedRoom();
  const ticket = Identity.fromSecret(decodeInvitation(await hub.invite('r', { uses: 3 })).secret);
  await mal.sync();
  for (const author of ['eve', 'fay']) {
    const { publicKey } = Identity.generate();
    const rotation = soundRotation(newSecretKey(), newSecretKey(), [...holdersOf(mal), publicKey]);
    await writeAround(mal, [{ type: 'redeem', publicKey, rotation }], { author, epoch: epochOf(mal) }, ticket);
  }
  await mal.members.leave();
  await expect(ana.send({ subject: 'lost' })).rejects.toMatchObject({ details: { by: 'fay' } });
  await operator.members.remove('fay');
  await ana.send({ subject: 'after' });
  await expectAllToRead([operator, ana, await join('newcomer')], ['before', 'after']);
});

it('a sound rotation that hands over the withheld key makes its epoch count for everyone', async () => {
  const room = await sealedRoom();
  const { hub, operator, ana, mal, join } = room;
  const ticket = Identity.fromSecret(decodeInvitation(await hub.invite('r')).secret);
  await (await hub.join('r', 'gone')).members.leave();
  await mal.sync();
  const withheld = newSecretKey();
  await rotate(mal, withFalseBoxFor('ana')(soundRotation(withheld, currentKey(mal), holdersOf(mal)), room));
  await saySealed(mal, 'late', withheld);
  await expectAllToRead([operator, ana], ['before']);

  const { publicKey } = Identity.generate();
  const rotation = soundRotation(newSecretKey(), withheld, [...[operator, ana, mal].map(keyOf), publicKey]);
  await writeAround(mal, [{ type: 'redeem', publicKey, rotation }], { author: 'eve', epoch: epochOf(mal) }, ticket);
  await operator.members.remove('mal');
  await expectAllToRead([operator, ana, await join('newcomer')], ['before', 'late']);
});

describe('a false rotation', () => {
  const lie = ({ mal }) => rotate(mal, soundRotation(newSecretKey(), newSecretKey(), holdersOf(mal)));

  it('keeps queued mail and settlements waiting until it is skipped', async () => {
    const { hub, store, operator, ana, mal } = await sealedRoom();
    const run = await ana.runs.reserve({ host: 'exec' });
    const away = vi.spyOn(store, 'append').mockRejectedValue(new StoreError('unreachable', 'Away.'));
    expect(await ana.send({ subject: 'queued' })).toMatchObject({ queued: true });
    away.mockRestore();
    await (await hub.join('r', 'gone')).members.leave();
    await mal.sync();
    await lie({ mal });
    await ana.outbox.flush();
    expect(await ana.runs.settle(run.id, { outcome: 'ok', millis: 1 })).toBe(false);

    await operator.members.remove('mal');
    await ana.outbox.flush();
    await ana.runs.flush();
    await expectAllToRead([operator], ['before', 'queued']);
    expect(operator.runs.get(run.id)).toMatchObject({ outcome: 'ok' });
  });

  it('is checked once, however often a reader polls', async () => {
    const room = await sealedRoom();
    await lie(room);
    await room.ana.sync();
    const unbox = vi.spyOn(sealing, 'unbox');
    onTestFinished(() => unbox.mockRestore());
    await room.ana.sync();
    expect(unbox).not.toHaveBeenCalled();
  });
});

it('blames nobody for a sound rotation that another process has folded, but not opened', async () => {
  const { hub, operator, elsewhere } = await roomWith(['gone'], { sealed: true });
  const replicas = new Map();
  const replica = (log) => replicas.get(log) ?? replicas.set(log, memoryReplica()).get(log);
  const ana = await (await elsewhere({ replica, keyring: memoryKeyring() })).redeem(await hub.invite('r'), 'ana');
  const keyless = (await elsewhere({ replica })).roomLog(ana);

  await operator.members.remove('gone');
  await keyless.sync();
  expect(currentKey(ana)).toEqual(currentKey(operator));

  await hub.invite('r');
  await operator.members.uninvite();
  await operator.send({ subject: 'unread' });
  await keyless.sync();
  expect(ana.view((rows) => ana.log.keys.lack(rows))).toMatchObject({ code: 'busy' });
  await expectAllToRead([ana], ['unread']);
});
