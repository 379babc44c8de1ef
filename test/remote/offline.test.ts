import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { sqliteReplica } from '../../packages/store-sqlite/src/replica.ts';
import { subjects } from '../support/cli.ts';
import { startLossyProxy } from '../support/lossy-proxy.ts';
import { places } from './places.ts';
import { team, writeIn } from './team.ts';

const { 'git over HTTP': overHttp, MinIO } = places();

/** A team behind a line that can be cut. */
async function connected(create, agents) {
  const place = await create();
  const line = { up: true };
  const proxy = await startLossyProxy(place.server?.origin ?? place.minio.endpoint, () => !line.up && 'drop-request');
  onTestFinished(() => proxy.stop());
  const through = place.server
    ? { url: place.url.replace(place.server.origin, proxy.url) }
    : { url: place.url, env: place.minio.env(proxy.url) };
  return { line, proxy, ...(await team(through, agents)) };
}

describe.each(Object.entries({ git: overHttp, ...(MinIO && { MinIO }) }))('without %s', (_name, create) => {
  it('reading is marked stale, mail is queued and sent in order, and a claim is not queued', async () => {
    const { line, operator, a } = await connected(create, ['a']);
    const task = await operator.json(['send', '--task', '--claimable', '-m', 'known']);
    await a.json(['head']);
    line.up = false;
    expect(await a.json(['agent', 'log'])).toMatchObject({ stale: true, messages: [{ subject: 'known' }] });
    expect((await a.run(['agent', 'tasks'])).stderr).toMatch(/^Stale/);
    const first = await a.json(['agent', 'send', '-m', 'first', '--attach', writeIn(a, 'f', 'as it was')]);
    expect(first.queued).toBe(true);
    rmSync(join(a.cwd, 'f'));
    await a.json(['agent', 'reply', first.id, '-m', 'second']);
    expect(await a.fails(['agent', 'send', '--to', 'nobody', '-m', 'x'])).toMatchObject({ exit: 1 });
    expect(await a.fails(['agent', 'claim', task.id])).toMatchObject({ exit: 7 });
    expect((await a.json(['agent', 'outbox'])).outbox).toMatchObject([{ id: first.id }, { subject: 'second' }]);
    line.up = true;
    await a.json(['agent', 'claim', task.id]);
    expect(subjects(await operator.json(['log'])).slice(0, 3)).toEqual(['known', 'first', 'second']);
    expect(await operator.text(['cat', first.id, 'f'])).toBe('as it was');
    expect(await a.json(['agent', 'outbox'])).toEqual({ sent: [], outbox: [] });
  });
});

it('a queued message that is refused later is reported, and kept until it is sent again or discarded', async () => {
  const { line, operator, a } = await connected(overHttp, ['a', 'b']);
  await a.json(['head']);
  line.up = false;
  const kept = await a.json(['agent', 'send', '--to', 'b', '-m', 'kept', '--attach', writeIn(a, 'f', 'the file')]);
  const dropped = await a.json(['agent', 'send', '--to', 'b', '-m', 'dropped']);
  line.up = true;
  await operator.json(['room', 'remove', 'b']);
  expect((await a.json(['agent', 'inbox'])).notes).toEqual(Array(2).fill(expect.stringContaining('was refused')));
  expect(await a.terminal.text(['outbox'])).toMatch(/refused +kept/);
  await a.json(['agent', 'outbox', 'get', kept.id, '-o', 'saved']);
  expect(readFileSync(join(a.cwd, 'saved/f'), 'utf8')).toBe('the file');
  expect((await a.fails(['agent', 'outbox', 'retry', kept.id])).exit).toBe(1);
  expect(await a.json(['agent', 'outbox', 'retry', kept.id, '--to', 'operator'])).toMatchObject({
    id: kept.id,
    queued: false,
  });
  await a.json(['agent', 'outbox', 'discard', dropped.id.slice(0, 8)]);
  expect((await a.json(['agent', 'outbox'])).outbox).toEqual([]);
  expect(subjects(await operator.json(['inbox']))).toEqual(['kept']);
  expect(await operator.text(['cat', kept.id, 'f'])).toBe('the file');
});

it("any command on the machine sends an agent's queued mail, and so does its own wait once the store is back", async () => {
  const { line, proxy, operator, a } = await connected(overHttp, ['a']);
  const sandboxed = operator.chat('s');
  await sandboxed.json(['join', 'team', 'r', '--as', 's']);
  line.up = false;
  await sandboxed.json(['agent', 'send', '-m', 'from the sandbox']);
  const question = await a.json(['agent', 'send', '--to', 'operator', '-m', 'question']);
  expect((await a.fails(['agent', 'wait', '--max', '0'])).message).toMatch(/cannot be reached/);
  const before = proxy.requests.length;
  const waiting = a.start(['agent', 'wait', '--json', '--max', '100']);
  // More than one catch-up's tries, so the wait has begun.
  await expect.poll(() => proxy.requests.length, { timeout: 60_000 }).toBeGreaterThan(before + 8);
  line.up = true;
  expect((await operator.json(['wait'])).messages).not.toEqual([]);
  await waiting.done;
  const { messages } = await operator.json(['log']);
  expect(messages.map(({ subject }) => subject).sort()).toEqual(['from the sandbox', 'question']);
  expect(messages.map(({ id }) => id)).toContain(question.id);
});

it('queued mail and its files outlive damage elsewhere in the replica', async () => {
  const { line, operator, a, log } = await connected(overHttp, ['a']);
  await a.json(['head']);
  line.up = false;
  const { id } = await a.json(['agent', 'send', '-m', 'queued', '--attach', writeIn(a, 'f', 'the file')]);
  const path = join(a.terminal.home, 'hubs/team/replicas', `${log}.db`);
  sqliteReplica(path).close();
  // A key out of order hides its row.
  writeFileSync(path, readFileSync(path, 'latin1').replaceAll('member/a', 'zember/a'), 'latin1');
  line.up = true;
  expect((await a.terminal.json(['forget', 'r'])).notes).toEqual([expect.stringContaining('outbox is kept')]);
  await a.json(['agent', 'inbox']);
  expect(await operator.text(['cat', id, 'f'])).toBe('the file');
});
