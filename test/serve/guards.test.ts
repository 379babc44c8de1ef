import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { machine } from '../support/cli.ts';
import { apiClient, RPC_HEADERS, rpc, serve, servedRoom } from '../support/serve.ts';

const MESSAGE = { subject: 'must not be stored' };
const A2A_SEND = rpc('SendMessage', {
  message: { messageId: 'm', parts: [{ text: 'no' }] },
  configuration: { returnImmediately: true },
});
const MCP_SEND = rpc('tools/call', { name: 'send', arguments: MESSAGE });
const DOORS = { '/v1/send': MESSAGE, '/mcp': MCP_SEND, '/a2a/local/r/bo': A2A_SEND };

/** fetch would not send a Host header of our choice. */
async function statusOf(url, headers, body = '') {
  const [response] = await once(
    request(url, { method: body ? 'POST' : 'GET', headers, agent: false }).end(body),
    'response',
  );
  await response.toArray();
  return response.statusCode;
}

test('each door refuses a missing, foreign or revoked token, a foreign site and an oversized body', async () => {
  const { operator, url, ana, bo } = await servedRoom(['ana', 'bo'], ['--expose', 'r/bo', '--max-body', '1']);
  await operator.json(['room', 'create', 'other']);
  const outsider = await operator.json(['token', 'create', 'other/ana']);
  const revoked = await operator.json(['token', 'create', 'r/ana']);
  const expired = await operator.json(['token', 'create', 'r/ana', '--expires', '0.001s']);
  expect((await apiClient(url, revoked.token).call('whoami')).status).toBe(200);
  await operator.json(['token', 'revoke', revoked.id]);
  const heads = () => Promise.all(['r', 'other'].map((room) => operator.json(['head', '--room', room])));
  const before = await heads();

  for (const [path, input] of Object.entries(DOORS)) {
    const post = (token, { query = '', headers = {}, padding = '' } = {}) => {
      const authorization = token ? { authorization: `Bearer ${token}` } : {};
      return statusOf(
        url + path + query,
        { ...RPC_HEADERS, ...authorization, ...headers },
        JSON.stringify(input) + padding,
      );
    };
    const padding = ' '.repeat(1024 * 1024);
    expect({
      path,
      none: await post(undefined),
      inQuery: await post(undefined, { query: `?token=${ana.token}&access_token=${ana.token}` }),
      wrongSecret: await post(`${ana.token.slice(0, -8)}AAAAAAAA`),
      revoked: await post(revoked.token),
      expired: await post(expired.token),
      otherSeat: await post(bo.token, { query: '?seat=r/ana' }),
      otherRoom: await post(outsider.token, { query: '?room=r' }),
      origin: await post(ana.token, { headers: { origin: 'https://elsewhere.test' } }),
      otherPort: await post(ana.token, { headers: { origin: 'http://127.0.0.1:1' } }),
      host: await post(ana.token, { headers: { host: 'elsewhere.test' } }),
      oversized: await post(ana.token, { padding }),
      oversizedInChunks: await post(ana.token, { padding, headers: { 'transfer-encoding': 'chunked' } }),
    }).toEqual({
      ...{ path, none: 401, inQuery: 401, wrongSecret: 401, revoked: 401, expired: 401, otherSeat: 403 },
      ...{ otherRoom: 403, origin: 403, otherPort: 403, host: 403, oversized: 413, oversizedInChunks: 413 },
    });
  }
  expect((await apiClient(url, outsider.token).post('/a2a/local/r/bo', A2A_SEND)).status).toBe(403);
  expect(await ana.call('send', { ...MESSAGE, from: 'bo' })).toMatchObject({ status: 400 });
  expect(await heads()).toEqual(before);

  // The same requests, rightly made, do store something.
  for (const [path, input] of Object.entries(DOORS))
    await (
      await ana.request(path, { method: 'POST', headers: { ...RPC_HEADERS, origin: url }, body: JSON.stringify(input) })
    ).text();
  expect((await ana.call('log')).messages).toHaveLength(3);
});

test('only the cards and the served files are open, and the panel needs its own credential', async () => {
  const { url, panel, ana } = await servedRoom(['ana'], ['--expose', 'r/ana']);
  const status = async (path, init?) => (await fetch(url + path, { redirect: 'manual', ...init })).status;
  const open = ['/client/ringi.js', '/skill/SKILL.md', '/.well-known/agent-card.json'];
  expect(await Promise.all(open.map((path) => status(path)))).toEqual([200, 200, 200]);

  const signedIn = await fetch(panel, { redirect: 'manual' });
  const [home, cookie] = [signedIn.headers.get('location'), signedIn.headers.get('set-cookie')];
  expect(cookie).toContain(`; Path=${home}; HttpOnly; SameSite=Strict`);
  const closed = ['/', '/v1/openapi.json', '/v1/events', '/v1/log', '/v1/files/abcd/x', '/mcp', '/nothing'];
  closed.push('/skill/constructor', '/sign-in', '/sign-in?code=x', '/relay/local/hub/slots', home, `${home}v1/log`);
  expect(await Promise.all(closed.map((path) => status(path)))).toEqual(closed.map(() => 401));
  expect((await ana.request(`${home}v1/log`)).status).toBe(401);

  const headers = { cookie: cookie.split(';')[0] };
  expect(await status('/v1/log', { headers })).toBe(401);
  const send = { method: 'POST', body: JSON.stringify({ subject: 'from the panel' }) };
  expect(await status(`${home}v1/send`, { ...send, headers: { ...headers, origin: 'http://127.0.0.1:1' } })).toBe(403);
  expect(await status(`${home}v1/send?subject=x`, { headers })).toBe(405);
  expect(await status(`${home}v1/send`, { ...send, headers })).toBe(200);
  expect((await ana.call('log')).messages).toMatchObject([{ from: 'operator', subject: 'from the panel' }]);
});

test("a token is kept hashed, gives no more than its seat, and dies with the seat's removal", async () => {
  const { operator, url, ana } = await servedRoom(['ana']);
  const [file] = readdirSync(join(operator.home, 'tokens'));
  expect(readFileSync(join(operator.home, 'tokens', file), 'utf8')).not.toContain(ana.token.slice(-43));
  expect(await operator.text(['token', 'list'])).toMatch(/^[0-9a-f]{12} +local:r\/ana/);
  for (const name of ['room/invite', 'halt', 'where']) expect((await ana.call(name)).status).toBe(403);
  for (const name of ['watch', 'get', 'token/create', 'join']) expect((await ana.call(name)).status).toBe(404);
  expect((await ana.call('send', { subject: 'x', attach: [join(operator.home, 'current.json')] })).status).toBe(400);

  const chat = operator.chat('bo');
  await chat.json(['join', 'local', 'r', '--as', 'bo']);
  expect(await chat.fails(['token', 'create', 'r/operator'])).toMatchObject({ code: 'joined-chat' });
  expect(await chat.fails(['serve', '--port', '0'])).toMatchObject({ code: 'joined-chat' });

  const waiting = ana.call('wait');
  await operator.json(['room', 'remove', 'ana']);
  await operator.json(['send', '-m', 'not for ana']);
  expect((await waiting).status).toBe(403);
  for (const name of ['log', 'send']) expect((await ana.call(name, name === 'send' ? MESSAGE : {})).status).toBe(403);
  const again = apiClient(url, (await operator.json(['token', 'create', 'r/ana'])).token);
  expect((await again.call('log')).status).toBe(200);
  expect((await ana.call('log')).status).toBe(401);
});

test("a removed seat's token is refused before any command runs", async () => {
  const { operator, ana } = await servedRoom(['ana']);
  expect((await ana.call('whoami')).status).toBe(200);
  await operator.json(['room', 'remove', 'ana']);
  await operator.json(['board', 'set', 'plan', '"not for ana"']);
  const conflict = { key: 'plan', value: 1, ifVersion: 0 };
  const overMcp = { ...MCP_SEND, params: { name: 'board', arguments: { action: 'set', ...conflict } } };
  for (const [path, input] of Object.entries({ '/v1/board/set': conflict, '/mcp': overMcp, '/v1/alive': {} })) {
    const answer = await ana.post(path, input);
    expect(await answer.text()).not.toContain('not for ana');
    expect(answer.status).toBe(403);
  }
});

test('a token that is revoked while its body is on the way stores nothing', async () => {
  const { operator, url, ana } = await servedRoom(['ana', 'bo'], ['--expose', 'r/bo']);
  const before = await operator.json(['head']);
  const headers = { ...RPC_HEADERS, authorization: `Bearer ${ana.token}`, expect: '100-continue' };
  const begun = Object.keys(DOORS).map((path) => request(url + path, { method: 'POST', headers, agent: false }));
  await Promise.all(begun.map((each) => once(each, 'continue')));
  await operator.json(['token', 'revoke', ana.token]);
  for (const [index, input] of Object.values(DOORS).entries()) {
    const [response] = await once(begun[index].end(JSON.stringify(input)), 'response');
    expect(String(Buffer.concat(await response.toArray()))).toContain('bad-token');
  }
  expect(await operator.json(['head'])).toEqual(before);
});

test("no token reaches the server's files or starts a program, at either door", async () => {
  const { operator, ana, url } = await servedRoom(['ana']);
  const root = apiClient(url, (await operator.json(['token', 'create', 'r/operator'])).token);
  const path = join(operator.home, 'current.json');
  const before = await operator.json(['head']);
  for (const holder of [ana, root]) {
    for (const [command, input, field] of [
      ['send', MESSAGE, { attach: [path] }],
      ['send', MESSAGE, { diff: '' }],
      ['send', {}, { jsonl: path }],
      ['propose', { ...MESSAGE, decider: 'operator' }, { attach: [path] }],
      ['lens set', { id: 'x' }, { file: path }],
    ]) {
      const refusal = `\\"${Object.keys(field)[0]}\\" works only on the command line`;
      const fields = { ...input, ...field };
      expect(JSON.stringify(await holder.call(command.replace(' ', '/'), fields))).toContain(refusal);
      const params =
        command === 'lens set'
          ? { name: 'act', arguments: { command, input: fields } }
          : { name: command, arguments: fields };
      expect(await (await holder.post('/mcp', rpc('tools/call', params))).text()).toContain(refusal);
    }
    for (const name of [
      'apply',
      'get',
      'outbox/get',
      'export',
      'repair',
      'hub/backup',
      'mind/create',
      'convene',
      'convene/resume',
    ])
      expect([name, (await holder.call(name)).status]).toEqual([name, 404]);
  }
  expect(await operator.json(['head'])).toEqual(before);
});

test('rate and open streams are limited for each credential', async () => {
  const { ana, bo } = await servedRoom(['ana', 'bo'], ['--max-rate', '2', '--max-streams', '2']);
  const held = await bo.events();
  expect(await bo.call('wait')).toMatchObject({ status: 429, error: { code: 'too-many-streams' } });
  const answers = await Promise.all(Array.from({ length: 60 }, () => ana.call('send', { subject: 'x' })));
  const stored = answers.filter(({ status }) => status === 200).length;
  expect(answers.filter(({ status }) => status === 429)).toHaveLength(60 - stored);
  expect(stored).toBeLessThan(60);
  expect((await bo.call('log', { limit: 0 })).messages).toHaveLength(stored);
  await held.close();
  await expect
    .poll(async () => (await bo.call('wait', { peek: true })).status, { interval: 600, timeout: 30_000 })
    .toBe(200);
});

test('another address needs TLS or a proxy, and mistakes are named', async () => {
  const host = machine();
  const { port, url } = await serve(host, ['--behind-proxy', '--url', 'https://ringi.test/at/']);
  expect(url).toBe('https://ringi.test/at');
  const throughProxy = { host: 'ringi.test', origin: 'https://ringi.test' };
  expect(await statusOf(`http://127.0.0.1:${port}/skill/SKILL.md`, throughProxy)).toBe(200);
  for (const [flags, code] of [
    [['--host', '0.0.0.0'], 'needs-tls'],
    [['--host', ''], 'needs-tls'],
    [['--behind-proxy'], 'no-url'],
    [['--url', 'http://ringi.test'], 'bad-url'],
    [['--tls-cert', 'only.pem'], 'usage'],
    [['--store', 'ringi+http://127.0.0.1/x'], 'usage'],
    [['--expose', 'nowhere/x'], 'no-room'],
  ])
    expect(await host.fails(['serve', '--port', '0', ...flags])).toMatchObject({ code });
  expect(await host.fails(['serve', '--port', String(port)])).toMatchObject({ code: 'cannot-listen' });
});

test('the relay works over TLS, for those who trust its certificate', async () => {
  const host = machine();
  const certificate = '-x509 -newkey ed25519 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1';
  execFileSync('openssl', `req ${certificate} -keyout key.pem -out cert.pem`.split(' '), {
    cwd: host.cwd,
    stdio: 'ignore',
  });
  const { url } = await serve(host, ['--tls-cert', 'cert.pem', '--tls-key', 'key.pem']);
  const create = ['hub', 'create', 'team', '--url', `ringi+${url}/team`];
  expect((await host.fails(create)).hint).toContain('NODE_EXTRA_CA_CERTS');
  const env = { NODE_EXTRA_CA_CERTS: join(host.cwd, 'cert.pem') };
  expect(await host.json(create, { env })).toMatchObject({ url: expect.stringMatching(/^ringi\+https:/) });
});
