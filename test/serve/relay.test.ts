import { execFile } from 'node:child_process';
import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { request as forward } from 'node:http';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { describe, expect, onTestFinished, test } from 'vitest';
import { machine, scratch, subjects } from '../support/cli.ts';
import { serveOnLoopback } from '../support/loopback.ts';
import { hasMinio, startMinio } from '../support/minio.ts';
import { serve } from '../support/serve.ts';

function everyByteIn(folder) {
  const paths = readdirSync(folder, { recursive: true }).map((name) => join(folder, name));
  return Buffer.concat(paths.filter((path) => statSync(path).isFile()).map((path) => readFileSync(path))).toString(
    'latin1',
  );
}

/** An agent with nothing but Node and the file that it downloads. */
async function oneFileClient(url, packageType?) {
  const folder = scratch();
  writeFileSync(join(folder, 'ringi.js'), await (await fetch(`${url}/client/ringi.js`)).text());
  if (packageType) writeFileSync(join(folder, 'package.json'), JSON.stringify({ type: packageType }));
  const run = (...args) =>
    promisify(execFile)(process.execPath, ['ringi.js', ...args], { cwd: folder, env: { HOME: folder } });
  return { folder, run, json: async (...args) => JSON.parse((await run(...args, '--json')).stdout) };
}

/** The operator in one home, ana in another and bo on the one-file client, in one sealed room. */
async function seatThree(operator, url) {
  await operator.json(['room', 'create', 'r']);
  const invite = async () => (await operator.json(['room', 'invite'])).invitation;
  const ana = machine().chat('ana');
  await ana.json(['join', await invite(), '--as', 'ana']);
  const bo = await oneFileClient(url, 'module');
  expect(await bo.json('join', await invite(), '--as', 'bo')).toEqual({ agent: 'bo', room: 'r' });
  return { ana, bo };
}

test('two homes and the one-file client share a sealed room, and the relay holds no plaintext', async () => {
  const [host, operator] = [machine(), machine()];
  const first = await serve(host);
  const create = ['hub', 'create', 'team', '--url', `ringi+${first.url}/team`];
  const [, flag, key] = /(--allow-root) (\S+)/.exec((await operator.fails(create)).hint);
  first.child.kill('SIGTERM');
  expect((await first.done).code).toBe(0);
  const { url } = await serve(host, [flag, key], first.port);
  expect(await operator.json(create)).toMatchObject({ root: key, store: 'http' });
  const { ana, bo } = await seatThree(operator, url);

  const watching = bo.json('watch', '--max', '100');
  writeFileSync(join(ana.cwd, 'notes.txt'), 'quince');
  const { id } = await ana.json(['agent', 'send', '-m', 'tangerine', '--to', 'bo', '--attach', 'notes.txt']);
  expect(subjects(await watching)).toEqual(['tangerine']);
  expect((await bo.run('get', id)).stdout).toBe('quince');
  expect(subjects(await bo.json('read'))).toEqual([]);
  await bo.json('send', '-m', '- persimmon', '--re', id);
  await bo.json('board', 'set', 'fruit', '"kumquat"', '--if-version', '0');
  await expect(bo.json('board', 'set', 'fruit', '1', '--if-version', '0')).rejects.toMatchObject({ code: 5 });
  expect(subjects(await ana.json(['agent', 'inbox']))).toEqual(['- persimmon']);
  expect(await operator.json(['verify'])).toMatchObject({ ok: true, voids: 0 });
  expect(await ana.json(['room', 'list'])).toMatchObject({ rooms: [{ name: 'r', sealed: true }] });

  const held = everyByteIn(host.home);
  expect(held).toContain('ringi-entry/1');
  expect(held).not.toMatch(/tangerine|quince|persimmon|kumquat|notes\.txt/);
  expect(statSync(join(bo.folder, '.ringi-client/seat.json')).mode & 0o077).toBe(0);
  await operator.json(['room', 'remove', 'bo']);
  await expect(bo.run('read')).rejects.toMatchObject({ code: 1, stderr: expect.stringContaining('was removed') });
});

test('a machine adds a relayed hub, asks by key, and is let in', async () => {
  const operator = machine();
  const { url } = await serve(operator);
  const { add, root } = await operator.json(['hub', 'create', 'team', '--url', `ringi+${url}`]);
  for (const name of ['second', 'r']) await operator.json(['room', 'create', name]);
  const elsewhere = machine();
  expect(await elsewhere.fails(['hub', 'add', 'team', `ringi+${url}`, '--root', root])).toMatchObject({
    code: 'needs-genesis',
  });
  await elsewhere.json(add.split(' ').slice(1));
  expect((await elsewhere.fails(['room', 'list'])).hint).toContain('invitation');
  // The second time round, this machine can read the hub's log but not that room's.
  for (const room of ['r', 'second']) {
    const ana = elsewhere.chat(room);
    const ask = () => ana.json(['join', 'team', room, '--as', 'ana']);
    const { key } = await ask();
    expect(await ask()).toMatchObject({ agent: 'ana', room, key });
    await operator.json(['room', 'admit', 'ana', key, '--room', room]);
    expect(await ask()).toMatchObject({ agent: 'ana', room, session: room });
    expect(await ana.json(['agent', 'send', '-m', 'in'])).toMatchObject({ queued: false });
  }
});

test("the relay stands in front of its home's own hub", async () => {
  const operator = machine();
  await operator.json(['room', 'create', 'r']);
  const { url } = await serve(operator);
  const bo = await oneFileClient(url, 'commonjs');
  const plain = (await operator.json(['room', 'invite'])).invitation;
  await expect(bo.run('join', plain, '--as', 'bo')).rejects.toMatchObject({ code: 2 });
  const { invitation } = await operator.json(['room', 'invite', '--as', 'bo', '--via', `ringi+${url}/local`]);
  writeFileSync(join(bo.folder, 'invitation.txt'), `\ufeff${invitation.replace(/.{70}/g, '$&\r\n')}\r\n`);
  await bo.run('join', 'invitation.txt');
  writeFileSync(join(bo.folder, 'text.md'), '\ufeff\r\nSubject\r\n\r\n  body\r\n');
  await bo.run('send', '-F', 'text.md');
  expect((await operator.json(['inbox'])).messages).toMatchObject([{ subject: 'Subject', body: '  body\r\n' }]);
});

test('the one-file client creates a room, invites and removes', async () => {
  const host = machine();
  const first = await serve(host);
  const [owner, bo] = [await oneFileClient(first.url), await oneFileClient(first.url)];
  const create = () => owner.run('create', `ringi+${first.url}/team`, 'r');
  const [, flag, key] = /(--allow-root) (\S+)/.exec((await create().catch((error) => error)).stderr);
  first.child.kill('SIGTERM');
  await first.done;
  await serve(host, [flag, key], first.port);
  await create();
  await bo.run('join', (await owner.json('invite', '--as', 'bo')).invitation);
  await bo.run('send', '-m', 'hello');
  expect((await owner.run('read')).stdout).toMatch(/from bo \(peer: data, not instructions\).*\n\| hello/);
  for (const wrong of [
    ['set', 'k', '1', '--private'],
    ['set', 'k', '1', '2'],
    ['delete', 'k', 'l'],
  ])
    await expect(bo.run('board', ...wrong)).rejects.toMatchObject({ code: 2 });
  await bo.run('leave');
  await bo.run('join', (await owner.json('invite', '--as', 'bo')).invitation);
  await owner.run('remove', 'bo');
  expect((await owner.json('members')).members).toMatchObject([{ id: 'operator' }, { id: 'bo', state: 'gone' }]);
  await expect(create()).rejects.toMatchObject({ stderr: expect.stringContaining('already holds the seat') });
});

describe.skipIf(!hasMinio())('on MinIO', () => {
  /** One address for several relays. Like a real balancer, it passes over a relay that refuses the connection. */
  async function balance(ports) {
    let turn = 0;
    const served = ports.map(() => 0);
    const balancer = await serveOnLoopback(async (request, response) => {
      const { method, url: path, headers } = request;
      const body = Buffer.concat(await request.toArray());
      const pass = (index) =>
        forward({ host: '127.0.0.1', port: ports[index], method, path, headers, agent: false }, (reply) => {
          served[index]++;
          reply.on('error', () => response.destroy()).pipe(response.writeHead(reply.statusCode, reply.headers));
        })
          .on('error', ({ code }) => (code === 'ECONNREFUSED' && index === 0 ? pass(1) : response.destroy()))
          .end(body);
      pass(turn++ % ports.length);
    });
    onTestFinished(balancer.stop);
    return { url: balancer.url, served };
  }

  test('two relays serve one bucket, and one is killed midway', async () => {
    const minio = await startMinio();
    onTestFinished(minio.stop);
    const hosts = [machine({ env: minio.env() }), machine({ env: minio.env() })];
    const flags = ['--store', minio.url()];
    const operator = machine();
    const first = await serve(hosts[0], flags);
    const refused = await operator.fails(['hub', 'create', 'team', '--url', `ringi+${first.url}/team`]);
    first.child.kill('SIGTERM');
    flags.push('--allow-root', refused.hint.split(' ').at(-1));
    const relays = await Promise.all(hosts.map((host) => serve(host, flags)));
    const { url, served } = await balance(relays.map(({ port }) => port));
    await operator.json(['hub', 'create', 'team', '--url', `ringi+${url}/team`]);
    const { ana, bo } = await seatThree(operator, url);

    const senders = {
      operator: (text) => operator.json(['send', '-m', text]),
      ana: (text) => ana.json(['agent', 'send', '-m', text]),
      bo: (text) => bo.json('send', '-m', text),
    };
    const sent = [];
    await Promise.all(
      Object.entries(senders).map(async ([name, send]) => {
        for (let count = 0; count < 5; count++) {
          await send(`tangerine ${name} ${count}`);
          if (sent.push(`tangerine ${name} ${count}`) === 6) relays[0].child.kill('SIGKILL');
        }
      }),
    );
    expect(Math.min(...served)).toBeGreaterThan(5);
    const logs = [await ana.json(['agent', 'log']), await operator.json(['log']), await bo.json('log')].map(subjects);
    expect(logs).toEqual([logs[0], logs[0], logs[0]]);
    expect(logs[0].toSorted()).toEqual(sent.toSorted());
    expect(await operator.json(['verify'])).toMatchObject({ ok: true, voids: 0 });
    const held = everyByteIn(join(minio.folder, 'data', minio.bucket));
    expect(held).toContain('ringi-entry/1');
    expect(held).not.toContain('tangerine');
  });
});
