// Each limit of the servers at ten times over, in a process that may use 512 MiB of memory and 60 seconds of CPU.
// A stream's stalled reader is in serve/api.test.ts, and MCP's wait in the server's mcp-wait.test.ts.
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { describe, expect, onTestFinished, test } from 'vitest';
import { openHub } from '../../packages/cli/src/index.ts';
import { Identity, LIMITS } from '../../packages/core/src/index.ts';
import { sha256 } from '../../packages/core/src/internals.ts';
import { decodeSlots, RELAY, signRequest } from '../../packages/core/src/relay/index.ts';
import { localRoom } from '../support/cli.ts';
import { mcpClient, mcpOverStdio } from '../support/mcp.ts';
import { works } from '../support/programs.ts';
import { RPC_HEADERS, rpc, servedRoom } from '../support/serve.ts';

const MiB = 1024 * 1024;
const capped = { through: ['prlimit', `--data=${512 * MiB}`, '--cpu=60'] };
const times = (length, make) => Array.from({ length }, (_, index) => make(index));
const nested = (depth) => '['.repeat(depth) + ']'.repeat(depth);
const A2A = '/a2a/local/r/bo';

/** `room` is the operator's seat, and `stillServes` checks that the server came through. */
async function cappedServer(flags = []) {
  const served = await servedRoom(['ana', 'bo'], ['--expose', 'r/bo', ...flags], capped);
  const hub = await openHub('local', { home: served.operator.home });
  onTestFinished(() => hub.close());
  const { post } = served.ana;
  async function stillServes() {
    expect((await served.bo.call('send', { subject: 'Still here' })).status).toBe(200);
    expect(served.errors()).toBe('');
  }
  const a2a = async (method, params) => (await post(A2A, rpc(method, params))).json();
  return { ...served, hub, room: await hub.room('r'), post, a2a, stillServes };
}

/** The answer, which may come before the whole body has gone. */
async function answerTo(url, headers, chunks, method = 'POST') {
  const sending = request(url, { method, headers, agent: false });
  const answered = once(sending, 'response');
  Readable.from(chunks).pipe(sending.on('error', () => {}));
  const [response] = await answered;
  const bytes = Buffer.concat(await response.toArray());
  sending.destroy();
  return { status: response.statusCode, headers: response.headers, bytes, text: String(bytes) };
}

describe.skipIf(!works('prlimit', '--version'))('at ten times the limit', () => {
  test('a request is refused by name at each door, and nothing is stored', async () => {
    const { url, ana, operator, post, stillServes } = await cappedServer();
    const before = await operator.json(['head']);
    const authorized = { ...RPC_HEADERS, authorization: `Bearer ${ana.token}` };
    for (const path of ['/v1/send', '/mcp', A2A]) {
      for (const length of [{ 'content-length': 80 * MiB }, {}]) {
        const answer = await answerTo(url + path, { ...authorized, ...length }, Array(80).fill(Buffer.alloc(MiB, ' ')));
        expect(answer).toMatchObject({ status: 413, text: expect.stringContaining('8 MiB') });
      }
    }

    const text = 'x'.repeat(10 * LIMITS.textBytes);
    const files = times(10 * LIMITS.attachments, (index) => ({ path: `f${index}`, text: '' }));
    const asParts = ({ data, files = [] }) => [
      data ? { data } : { text: 'x' },
      ...files.map(({ path }) => ({ filename: path, raw: 'eA==' })),
    ];
    for (const [fields, limit, json] of [
      [{ data: text }, /64 KiB/],
      [{ files }, /1,?000/],
      [{ data: 'JSON' }, /64 levels/, nested(10 * LIMITS.jsonDepth)],
      // As much of each as a body can hold.
      [{ data: 'JSON' }, /64 levels/, nested(4 * MiB - 1000)],
      [{ data: 'JSON' }, /500000 JSON values/, `[${'{},'.repeat(2_700_000)}0]`],
    ]) {
      const input = { subject: 'x', ...fields };
      const message = { messageId: 'm', parts: asParts(fields) };
      for (const [path, body] of Object.entries({
        '/v1/send': input,
        '/mcp': rpc('tools/call', { name: 'send', arguments: input }),
        [A2A]: rpc('SendMessage', { message, configuration: { returnImmediately: true } }),
      })) {
        const answer = await (await post(path, JSON.stringify(body).replace('"JSON"', json))).text();
        expect(answer.slice(0, 1000), path).toMatch(limit);
        expect(answer.length).toBeLessThan(1000);
      }
    }
    expect(await operator.json(['head'])).toEqual(before);
    expect((await ana.call('send', { subject: 'Text is not nesting', body: '\\"[['.repeat(1000) })).status).toBe(200);
    await stillServes();
  });

  test('requests and streams past their number are refused, and others are served', async () => {
    const { ana, bo, post, stillServes } = await cappedServer(['--max-rate', '5', '--max-streams', '2']);
    const held = await ana.events();
    const waits = [
      ['/v1/wait', '{}'],
      ['/mcp', rpc('tools/call', { name: 'wait' })],
      [A2A, rpc('SendMessage', { message: { messageId: 'm', parts: [{ text: 'x' }] } })],
    ];
    const refusals = await Promise.all(times(18, async (index) => (await post(...waits[index % 3])).text()));
    for (const refusal of refusals) expect(refusal).toContain('limit of 2 open streams');

    const answers = await Promise.all(times(200, () => ana.call('alive')));
    const { error } = answers.find(({ status }) => status === 429);
    expect(error.message).toContain('limit of 5 requests a second');
    expect((await bo.call('tasks')).tasks).toEqual([]);
    await held.close();
    await stillServes();
  });

  test('a list is cut to a page or refused, over HTTP, MCP and A2A', async () => {
    const { url, operator, hub, room, ana, bo, a2a, stillServes } = await cappedServer();
    const [caller, worker] = [hub.seat(room, 'ana'), hub.seat(room, 'bo')];
    const { id: message } = await room.send({ subject: 'note' });
    const each = (write) => Promise.all(times(5000, write));
    const [{ id: task }] = await each(() => caller.send({ subject: 'note', task: true, to: ['bo'] }));
    await each(() => room.send({ subject: 'note', re: message, to: ['bo'] }));
    await each(() => room.decisions.propose({ subject: 'x', decider: 'operator' }));
    await each(() => room.decisions.createGrant({ subject: 'x', budget: { runs: 1 } }));
    await each((index) => room.board.set(`k${index}`, index));
    const body = 'x'.repeat(30_000);
    await Promise.all(times(20, () => room.send({ subject: 'long', body, to: ['ana'] })));
    const file = (path, size) => ({ path, bytes: Buffer.alloc(size, path) });
    const files = [file('large', 10 * MiB), ...times(10, (index) => file(`f${index}`, 3 * MiB))];
    const { id: result } = await worker.reply(task, { subject: 'Done', state: 'completed', files });

    const requestInit = { headers: { authorization: `Bearer ${bo.token}` } };
    await operator.chat('chat').json(['join', 'local', 'r', '--as', 'cy']);
    await Promise.all(times(1000, () => room.send({ subject: 'note', to: ['cy'] })));
    const mcps = [
      await mcpClient(new StreamableHTTPClientTransport(new URL(`${url}/mcp`), { requestInit })),
      await mcpOverStdio(operator.chat('chat'), capped),
    ];
    const look = (command, input) => ['look', { command, input }];
    for (const [name, list, input, call = [name, input]] of [
      ['inbox', 'messages', { limit: 5000 }],
      ['wait', 'messages', { limit: 0 }],
      ['tasks', 'tasks', { limit: 0 }],
      ['board', 'entries', {}, ['board', { action: 'list' }]],
      ['thread', 'messages', { message }, look('thread', { message })],
      ['grants', 'grants', {}, look('grants')],
      ['proposals', 'proposals', {}, look('proposals')],
      ['signals', 'signals', { limit: 0 }, look('signals')],
    ]) {
      const lengthOf = (page) => [name, page[list].length, page.rest > 0 || 'next' in page];
      expect(lengthOf(await bo.call(name, input))).toEqual([name, 500, true]);
      for (const mcp of mcps) expect(lengthOf(await mcp.call(...call))).toEqual([name, 100, true]);
    }
    for (const [name, input, call = [name, input]] of [
      ['log', { limit: 5000 }, look('log', { limit: 0 })],
      ['search', { words: ['note'], limit: 0 }],
    ]) {
      expect((await bo.call(name, input)).error.message).toContain('more than 500');
      for (const mcp of mcps) expect((await mcp.fails(...call)).message).toContain('more than 100');
    }
    for (const mcp of mcps) {
      expect((await mcp.resource('ringi://board')).entries).toHaveLength(100);
      expect((await mcp.fails(...look('cat', { message: result, path: 'large' }))).message).toContain('1 MiB');
      const { messages } = await mcp.call('search', { words: ['long'] });
      expect(messages.map(({ subject, body }) => subject + body).join('')).toHaveLength(60_000);
    }

    expect((await a2a('ListTasks', { pageSize: 1000 })).error.message).toContain('1 to 100');
    for (const [filter, totalSize] of [
      [{}, 5000],
      [{ status: 'TASK_STATE_SUBMITTED' }, 4999],
    ])
      expect((await a2a('ListTasks', filter)).result).toMatchObject({ tasks: { length: 50 }, totalSize });
    const [{ parts }] = (await a2a('GetTask', { id: task })).result.artifacts;
    expect(['raw', 'url'].map((kind) => parts.filter((part) => kind in part).length)).toEqual([1, 10]);
    const parts640KiB = [{ text: 'x'.repeat(10 * LIMITS.textBytes) }];
    const long = { message: { messageId: 'm', parts: parts640KiB }, configuration: { returnImmediately: true } };
    const { id } = (await a2a('SendMessage', long)).result.task;
    expect((await ana.call('read', { message: id })).message.files).toMatchObject([{ size: 10 * LIMITS.textBytes }]);
    await stillServes();
  });

  test('MCP on stdio refuses a request by name, wherever its id is, and goes on', async () => {
    const { operator, cy } = await localRoom(['cy']);
    const { child, output, done } = cy.start(['mcp'], { ...capped, stdin: null });
    const call = (body) => ({ method: 'tools/call', params: { name: 'send', arguments: { body, data: { id: 9 } } } });
    const clientInfo = { name: 'test', version: '1' };
    for (const message of [
      { id: 1, method: 'initialize', params: { protocolVersion: '2025-11-25', capabilities: {}, clientInfo } },
      { id: 'first', ...call('x'.repeat(80 * MiB)) },
      { ...call('x'.repeat(8 * MiB)), id: 3 },
      { id: 5, ...call(JSON.parse(nested(10 * LIMITS.jsonDepth))) },
      { id: 4, method: 'tools/call', params: { name: 'send', arguments: { subject: 'Still here' } } },
    ])
      child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
    await expect.poll(() => output().split('\n').length, { timeout: 60_000 }).toBe(6);
    const answers = output()
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    for (const [id, limit] of [
      ['first', '8 MiB'],
      [3, '8 MiB'],
      [5, '64 levels'],
    ])
      expect(answers.find((each) => each.id === id).error.message).toContain(limit);
    expect((await operator.json(['log'])).messages).toMatchObject([{ subject: 'Still here' }]);
    child.stdin.end();
    expect(await done).toMatchObject({ code: 0, stderr: '' });
  });

  test('the relay refuses an upload by name, and gives a page of a long log', async () => {
    const { url, operator, room, stillServes } = await cappedServer();
    const root = Identity.fromSecret(readFileSync(join(operator.home, 'hubs/local/root.key'), 'utf8'));
    function signed(method, path, content, { identity = root, time = Date.now() } = {}) {
      const json = content === undefined ? '' : JSON.stringify(content);
      const claim = { host: '127.0.0.1', time, json: { size: json.length, digest: sha256(json) } };
      return { json, authorization: signRequest({ identity }, method, path, claim) };
    }
    function relayed(method, tail, content, options) {
      const path = `/relay/local/${room.log.name}/${tail}`;
      const { json, authorization } = signed(method, path, content, options);
      return answerTo(url + path, { authorization }, [json], method);
    }
    const before = await operator.json(['head']);
    const append = `slots?from=${before.slot + 1}`;
    const part = (size) => ({ digest: sha256(''), size });
    const entry = (size, attachments = []) => ({ ...part(size), label: '', signals: [], attachments });
    for (const [tail, content, limit, options] of [
      [append, [entry(10 * LIMITS.entryBytes)], /entry.* 4 MiB/],
      [append, Array(10).fill(entry(RELAY.batchBytes)), /batch.* 4 MiB/],
      [append, Array(10 * RELAY.batchSlots).fill(entry(0)), /1000 entries/],
      [append, [entry(0, [part(10 * LIMITS.attachmentBytes)])], /64 MiB/],
      [append, [entry(0, Array(10 * LIMITS.attachments).fill(part(0)))], /1000 attachments/],
      [append, 'x'.repeat(10 * RELAY.jsonBytes), /2 MiB/],
      ['signals', { signals: Array(50_000).fill({ slot: 0, name: 'a/b' }) }, /10000 signals/],
      [append, [entry(0)], /50 minutes.* 5\./, { time: Date.now() - 10 * RELAY.skewMs }],
    ])
      expect((await relayed('POST', tail, content, options)).text).toMatch(limit);
    expect(await operator.json(['head'])).toEqual(before);

    const path = '/relay/local/empty/slots?from=0';
    const { authorization } = signed('POST', path, [entry(MiB)], { identity: Identity.generate() });
    const refusals = [];
    const uploads = times(40, () =>
      request(url + path, { method: 'POST', headers: { authorization, 'content-length': MiB }, agent: false })
        .on('response', async (response) => refusals.push(String(await response.toArray())))
        .on('error', () => {}),
    );
    for (const upload of uploads) upload.flushHeaders();
    await expect.poll(() => refusals, { timeout: 60_000 }).toEqual(Array(36).fill(expect.stringContaining('4 large')));
    for (const upload of uploads) upload.destroy();
    await stillServes();

    const garbage = (size) => ({ bytes: Buffer.alloc(size), label: '', signals: [], attachments: [] });
    const from = (await operator.json(['head'])).slot + 1;
    await room.log.store.appendMany(room.log.name, from, [
      ...times(40, () => garbage(MiB)),
      ...times(10_000, () => garbage(1)),
    ]);
    for (const [first, length] of [
      [from, 5],
      [from + 40, 1000],
    ]) {
      const { bytes, headers } = await relayed('GET', `slots?from=${first}&limit=10000`);
      expect([decodeSlots(bytes).length, headers[RELAY.moreHeader]]).toEqual([length, '1']);
    }
  });
});
