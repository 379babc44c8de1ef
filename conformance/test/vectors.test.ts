import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { decodeInvitation, Hub, Identity, memoryReplica, memoryStore, Room } from '@ringi/core';
import { decodeEntry, encodeEntry, exclusions, Log, RULES } from '@ringi/core/internals';
import { afterAll, describe, expect, test } from 'vitest';
import { attachment, entry, slots } from '../src/store/support.ts';
import { split, verifies } from './vectors-source/crypto.ts';
import { breaks, encoding, hub, records } from './vectors-source/entries.ts';
import { invitations, membership, sealed } from './vectors-source/membership.ts';
import { board, decisions, work } from './vectors-source/work.ts';

const logs = { encoding, records, breaks, hub, membership, sealed, work, decisions, board };
const load = (name) => JSON.parse(readFileSync(new URL(`../vectors/${name}.json`, import.meta.url), 'utf8'));
const bytesOf = ({ text, base64, zeros }) => (zeros ? Buffer.alloc(zeros) : (text ?? Buffer.from(base64, 'base64')));

const folder = mkdtempSync(join(tmpdir(), 'ringi-vectors-'));
afterAll(() => rmSync(folder, { recursive: true }));

function sshKeygenVerifies(text) {
  const { payload, signature, publicKey } = split(text);
  writeFileSync(join(folder, 'signers'), `signer ssh-ed25519 ${publicKey}\n`);
  writeFileSync(join(folder, 'signature'), signature);
  const args = '-Y verify -n ringi-entry -I signer -f signers -s signature'.split(' ');
  const { status, error } = spawnSync('ssh-keygen', args, { cwd: folder, input: payload });
  if (error && error.code !== 'EPIPE') throw error;
  return status === 0;
}

async function read(vector, secret = vector.secret) {
  const store = memoryStore();
  for (const { slot, blobs = [], ...form } of vector.slots) {
    const attachments = blobs.map((blob) => attachment(Buffer.from(blob, 'base64')));
    await store.append('log', slot, entry(bytesOf(form), { attachments }));
  }
  const log = new Log({ name: 'log', anchor: vector, store, replica: memoryReplica() });
  const author = { agent: 'reader', identity: Identity.fromSecret(secret) };
  const room = new Room({ name: 'log', id: vector.id }, log, author, false);
  await room.sync().catch((error) => expect(error.code).toBe('needs-upgrade'));
  return room;
}

test.each(Object.entries({ ...logs, invitations }))('%s.json is what tweetnacl writes', async (name, build) => {
  await expect(`${JSON.stringify(build(), null, 2)}\n`).toMatchFileSnapshot(`../vectors/${name}.json`);
});

describe.each(Object.keys(logs))('%s.json', (name) => {
  test('gets its verdicts, chain hashes and record ids from core', async () => {
    const vector = load(name);
    const room = await read(vector);
    const counted = [...room.messages.list({ limit: 0 }), ...room.messages.events({ limit: 0 })];
    for (const { slot, note, verdict, reason, chain, ids = [] } of vector.slots) {
      const [accepted] = room.log.replica.slots(slot, 1);
      const foundIds = counted.flatMap((each) => (each.slot === slot && each.id) || []);
      const found = room.view(exclusions).find((each) => each.slot === slot) ?? {
        verdict: accepted ? (foundIds.length > 0 ? 'counted' : 'unread') : 'stop',
      };
      expect(found, note).toMatchObject(reason ? { verdict, reason } : { verdict });
      if (accepted) expect(accepted.hash, note).toBe(chain);
      expect(foundIds.sort(), note).toEqual(ids.sort());
    }
  });

  test('has signatures that tweetnacl and ssh-keygen judge as core does', () => {
    for (const { note, text, reason } of load(name).slots) {
      if (reason === 'undecodable' || reason === 'oversized') continue;
      // The equation holds for these, so they show the format's stricter rules. Builds of ssh-keygen differ on them.
      if (/(group|small) order/.test(note)) {
        expect(verifies(text), note).toBe(true);
        continue;
      }
      expect([verifies(text), sshKeygenVerifies(text)], note).toEqual(Array(2).fill(reason !== 'forged'));
    }
  });

  test("has entries of the root's that core writes byte for byte", () => {
    const vector = load(name);
    for (const { text, verdict } of vector.slots) {
      const decoded = verdict === 'counted' && decodeEntry(Buffer.from(text));
      if (decoded.author !== 'operator') continue;
      const body = decoded.content.map((record) => JSON.stringify(record)).join('\n');
      expect(String(encodeEntry(decoded, body, Identity.fromSecret(vector.secret)))).toBe(text);
    }
  });
});

test('each reader of the sealed room sees what its key opens', async () => {
  const vector = load('sealed');
  for (const { secret, subjects } of vector.readers) {
    const { messages } = await read(vector, secret);
    const shown = messages.list();
    expect(shown.map(({ subject }) => subject)).toEqual(subjects);
    if (shown[0]) expect(String(Buffer.from(await messages.file(shown[0].id, 'plan')))).toBe('the plan');
  }
});

test('invitations decode, or are refused', () => {
  for (const { note, text, content } of load('invitations').cases) {
    if (content) expect(decodeInvitation(text), note).toEqual(content);
    else expect(() => decodeInvitation(text), note).toThrow(expect.objectContaining({ code: 'bad-invitation' }));
  }
});

test('ssh-keygen and tweetnacl accept what a live room writes', async () => {
  const store = memoryStore();
  const team = await Hub.create({ name: 'team', store, root: Identity.generate() });
  await team.createRoom('r', { sealed: true });
  const room = await team.join('r', 'ana');
  await room.send({ subject: 'hello', files: [{ path: 'f', bytes: Buffer.from('file') }] });
  const written = (await slots(store, 0, {}, room.log.name)).map(String);
  expect(written.map((text) => verifies(text) && sshKeygenVerifies(text))).toEqual([true, true, true]);
});

test("the format page's example is a vector, and its commands verify it", () => {
  const page = readFileSync(new URL('../../docs/format.md', import.meta.url), 'utf8');
  const { text } = load('records').slots[2];
  expect(page).toContain(text);
  writeFileSync(join(folder, 'entry'), text);
  const env = { PATH: process.env.PATH, ANAS_PUBLIC_KEY: split(text).publicKey };
  const { stdout } = spawnSync('sh', ['-c', /```sh\n(.*?)```/s.exec(page)[1]], { cwd: folder, env });
  expect(String(stdout)).toMatch(/^Good "ringi-entry" signature for ana/);
});

test('every record type has a vector, and the format pages name it with each of its fields', () => {
  const everyVector = Object.keys(logs).flatMap((name) => load(name).slots.map(({ text }) => text));
  const page = readFileSync(new URL('../../docs/format-records.md', import.meta.url), 'utf8');
  for (const [type, { fields }] of Object.entries(RULES)) {
    expect(everyVector.join(), type).toContain(`{"type":"${type}"`);
    const row = page.split('\n').find((line) => line.startsWith(`| \`${type}\` |`)) ?? '';
    const described = row.includes('*content*') ? `${row} \`subject\` \`body\` \`files\` \`intent\` \`data\`` : row;
    for (const field of Object.keys(fields).slice(2)) expect(described, type).toMatch(new RegExp(`\`${field}\\??\``));
  }
});
