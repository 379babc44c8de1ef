import { readdirSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { ListTasksRequest, SendMessageRequest, TaskState } from '@a2a-js/sdk';
import { ClientFactory, JsonRpcTransportFactory } from '@a2a-js/sdk/client';
import { expect, test } from 'vitest';
import { BIN, REPOSITORY } from '../../../test/support/cli.ts';
import { apiClient, serve, servedRoom } from '../../../test/support/serve.ts';

function a2aClient(agentUrl, token) {
  const fetchImpl = (url, init) => {
    const headers = new Headers(init.headers);
    headers.set('authorization', `Bearer ${token}`);
    return fetch(url, { ...init, headers });
  };
  return new ClientFactory({ transports: [new JsonRpcTransportFactory({ fetchImpl })] }).createFromUrl(agentUrl);
}

const request = (parts, { configuration, ...message } = {}) =>
  SendMessageRequest.fromJSON({
    message: { messageId: crypto.randomUUID(), role: 'ROLE_USER', parts, ...message },
    configuration,
  });
const atOnce = (text, message = {}) => request([{ text }], { ...message, configuration: { returnImmediately: true } });
const contents = ({ parts }) => parts.map(({ content: { value } }) => (Buffer.isBuffer(value) ? String(value) : value));

async function exposed() {
  const room = await servedRoom(['caller', 'worker', 'other'], ['--expose', 'r/worker']);
  return { ...room, client: await a2aClient(room.agents[0], room.caller.token) };
}

const SHOUT = `ringi() { node "${BIN}" agent "$@"; }
for task in $RINGI_MSGS; do
  ringi reply $task --state working -m "On it"
  ringi cat $task in.txt | tr a-z A-Z > out.txt
  ringi reply $task --state completed -m "Shouted" --attach out.txt --data '{"words": 1}'
done`;

test('the official client gives a task to a scripted watcher and gets its artifact, streaming and not', async () => {
  const { operator, client } = await exposed();
  writeFileSync(join(operator.cwd, 'shout.sh'), SHOUT);
  const shout = (word) =>
    request([{ text: 'Shout this' }, { raw: btoa(word), filename: 'in.txt' }, { data: { n: 1 } }]);

  const stream = client.sendMessageStream(shout('first'));
  const events = [(await stream.next()).value.payload];
  operator.start(['watch', 'r/worker', '--exec', 'sh shout.sh']);
  for await (const { payload } of stream) events.push(payload);
  expect(events[0]).toMatchObject({ $case: 'task', value: { status: { state: TaskState.TASK_STATE_SUBMITTED } } });
  expect(events.slice(-2).map(({ $case }) => $case)).toEqual(['artifactUpdate', 'statusUpdate']);
  expect(contents(events.at(-2).value.artifact)).toEqual(['FIRST', { words: 1 }]);
  expect(events.at(-1).value.status.state).toBe(TaskState.TASK_STATE_COMPLETED);

  const task = await client.sendMessage(shout('second'));
  expect(task.status.state).toBe(TaskState.TASK_STATE_COMPLETED);
  expect(task.artifacts.map(contents)).toEqual([['SECOND', { words: 1 }]]);
  expect((await operator.json(['read', task.id])).message).toMatchObject({
    ...{ from: 'caller', assign: ['worker'], subject: 'Shout this', data: { n: 1 } },
    files: [{ path: 'in.txt' }],
  });
});

test('a task asks for input, gets it, and outlasts the server', async () => {
  const { operator, client, worker, caller, child, done, port } = await exposed();
  const opening = atOnce('Translate\n\nthe README');
  const { id, contextId } = await client.sendMessage(opening);
  expect((await client.sendMessage(opening)).id).toBe(id);
  await worker.call('reply', { message: id, state: 'input-required', subject: 'Into what?' });
  const { status } = await client.getTask({ id });
  expect([status.state, contents(status.message)]).toEqual([TaskState.TASK_STATE_INPUT_REQUIRED, ['Into what?']]);
  const repeated = [];
  for await (const { payload } of client.sendMessageStream(opening)) repeated.push(payload.value.status.state);
  expect(repeated).toEqual([TaskState.TASK_STATE_INPUT_REQUIRED]);

  await worker.call('inbox');
  const answered = client.sendMessage(request([{ text: 'French' }], { taskId: id, contextId }));
  expect((await worker.call('wait')).messages).toMatchObject([{ subject: 'French', task: id }]);
  const subscription = client.resubscribeTask({ id });
  expect((await subscription.next()).value.payload.value.status.state).toBe(TaskState.TASK_STATE_WORKING);
  const large = { path: 'large.bin', base64: Buffer.alloc(5 * 1024 * 1024).toString('base64') };
  await worker.call('reply', { message: id, subject: 'Draft', files: [large] });
  await worker.call('reply', { message: id, state: 'completed', subject: 'Voilà' });
  const [[link], text] = (await answered).artifacts.map(contents);
  expect(text).toEqual(['Voilà']);
  expect((await (await caller.request(new URL(link).pathname)).arrayBuffer()).byteLength).toBe(5 * 1024 * 1024);
  const followed = [];
  for await (const { payload } of subscription) followed.push(payload.$case);
  expect(followed.filter((kind) => kind === 'artifactUpdate')).toHaveLength(2);

  child.kill('SIGTERM');
  await done;
  await serve(operator, ['--expose', 'r/worker'], port);
  expect((await client.getTask({ id, historyLength: 1 })).history.map(contents)).toEqual([['Voilà']]);
  await expect(client.sendMessage(atOnce('more', { taskId: id }))).rejects.toMatchObject({ envelopeCode: -32004 });
  await expect(client.resubscribeTask({ id }).next()).rejects.toMatchObject({ envelopeCode: -32004 });
  const next = await client.sendMessage(atOnce('Now Spanish', { contextId }));
  expect([next.contextId, next.id === id, next.history.length]).toEqual([contextId, false, 1]);
});

test("list and cancel reach the caller's own tasks alone", async () => {
  const { client, caller, worker, other, agents } = await exposed();
  await caller.call('send', { subject: 'for another', task: true, to: ['other'] });
  const ids = [];
  for (const text of ['a', 'b', 'c']) ids.push((await client.sendMessage(atOnce(text))).id);
  await worker.call('reply', { message: ids[1], state: 'failed', subject: 'No' });
  expect((await client.cancelTask({ id: ids[0] })).status.state).toBe(TaskState.TASK_STATE_CANCELED);
  expect((await client.cancelTask({ id: ids[0] })).history).toHaveLength(2);
  await expect(client.cancelTask({ id: ids[1] })).rejects.toMatchObject({ envelopeCode: -32002 });

  const list = (fields, as = client) => as.listTasks(ListTasksRequest.fromJSON(fields));
  const first = await list({ pageSize: 2 });
  const second = await list({ pageSize: 2, pageToken: first.nextPageToken });
  expect([...first.tasks, ...second.tasks].map(({ id }) => id)).toEqual(ids);
  expect([first.totalSize, second.nextPageToken]).toEqual([3, '']);
  expect((await list({ status: 'TASK_STATE_FAILED' })).tasks).toMatchObject([{ id: ids[1] }]);
  expect((await list({ contextId: ids[2] })).tasks).toMatchObject([{ id: ids[2] }]);

  const since = { statusTimestampAfter: '2020-01-01T00:00:00Z', pageSize: 2 };
  const filtered = await list({ ...since, pageToken: (await list(since)).nextPageToken });
  expect(filtered).toMatchObject({ tasks: [{ id: ids[2] }], totalSize: 3, nextPageToken: '' });
  expect((await list({ statusTimestampAfter: '2999-01-01T00:00:00Z' })).totalSize).toBe(0);

  const stranger = await a2aClient(agents[0], other.token);
  expect((await list({}, stranger)).tasks).toEqual([]);
  for (const attempt of [stranger.getTask, stranger.cancelTask])
    await expect(attempt.call(stranger, { id: ids[2] })).rejects.toMatchObject({ envelopeCode: -32001 });
});

test("another profile's states map onto A2A's", async () => {
  const { operator } = await servedRoom([]);
  await operator.json(['hub', 'amend', '-m', 'Add', '--attach', join(REPOSITORY, 'packages/core/test/review-1.json')]);
  await operator.json(['room', 'create', 'review', '--profile', 'review-1']);
  const tokenFor = async (agent) => (await operator.json(['token', 'create', `review/${agent}`])).token;
  const [caller, author] = [await tokenFor('caller'), await tokenFor('author')];
  const { url } = await serve(operator, ['--expose', 'review/author']);
  const client = await a2aClient(url, caller);
  const { id } = await client.sendMessage(atOnce('Write it'));
  await apiClient(url, author).call('reply', { message: id, state: 'reviewing', subject: 'Written' });
  expect((await client.getTask({ id })).status.state).toBe(TaskState.TASK_STATE_WORKING);
  expect(await client.cancelTask({ id })).toMatchObject({
    status: { state: TaskState.TASK_STATE_CANCELED },
    metadata: { state: 'abandoned' },
  });
});

test('a malformed request gets the error code of the protocol, and stores nothing', async () => {
  const { caller, operator } = await exposed();
  const before = await operator.json(['head']);
  async function codeOf(
    method,
    params,
    { version = '1.0', body = JSON.stringify({ jsonrpc: '2.0', id: 1, method, params }) } = {},
  ) {
    const headers = version ? { 'a2a-version': version } : {};
    return (await (await caller.request('/a2a/local/r/worker', { method: 'POST', headers, body })).json()).error.code;
  }
  const message = { messageId: 'm', parts: [{ text: 'x' }] };
  expect(await codeOf('SendMessage', { message }, { version: '' })).toBe(-32009);
  expect(await codeOf('SendMessage', {}, { body: '{' })).toBe(-32700);
  for (const body of ['[]', '{}', '{"jsonrpc": "2.0", "method": "ListTasks"}'])
    expect(await codeOf('', {}, { body })).toBe(-32600);
  expect(await codeOf('GetTask', { id: 'nope' }, { version: '1.0.1' })).toBe(-32001);
  expect(await codeOf('Unheard')).toBe(-32601);
  expect(await codeOf('message/send', { message })).toBe(-32601);
  expect(await codeOf('CreateTaskPushNotificationConfig', { url: 'https://elsewhere.test' })).toBe(-32003);
  expect(await codeOf('SendStreamingMessage', { message: { ...message, taskId: 'nope' } })).toBe(-32001);
  expect(await codeOf('ListTasks', { pageSize: 101 })).toBe(-32602);
  for (const wrong of [
    { parts: [] },
    { parts: [{}] },
    { parts: [{ raw: 'eA==', filename: '../x' }] },
    { contextId: 'mine' },
  ])
    expect(await codeOf('SendMessage', { message: { ...message, ...wrong } })).toBe(-32602);
  expect(await operator.json(['head'])).toEqual(before);
});

test("a failure of the server's own is told to its operator, not to the caller", async () => {
  const { operator, client, worker, errors } = await exposed();
  const { id } = await client.sendMessage(atOnce('Draw it'));
  await worker.call('reply', { message: id, subject: 'Draft', files: [{ path: 'f', text: 'x' }] });
  const replicas = join(operator.home, 'hubs/local/replicas');
  const Database = createRequire(join(REPOSITORY, 'packages/store-sqlite/package.json'))('better-sqlite3');
  const replica = new Database(
    join(
      replicas,
      readdirSync(replicas).find((name) => /^r\..*db$/.test(name)),
    ),
  );
  replica.exec('DROP TABLE blobs').close();
  for (const attempt of [() => client.getTask({ id }), () => client.resubscribeTask({ id }).next()])
    await expect(attempt()).rejects.toThrow(/The server (failed|cannot use)/);
  await expect.poll(errors, { timeout: 30_000 }).toContain('blobs');
});

test('a card can be cached, and a nameless file keeps its media type', async () => {
  const { agents, client } = await exposed();
  const url = `${agents[0]}.well-known/agent-card.json`;
  const { headers } = await fetch(url);
  expect(headers.get('cache-control')).toBe('max-age=60');
  expect((await fetch(url, { headers: { 'if-none-match': headers.get('etag') } })).status).toBe(304);
  const parts = [{ text: 'Look' }, { raw: 'eA==', mediaType: 'image/png' }];
  const { history } = await client.sendMessage(request(parts, { configuration: { returnImmediately: true } }));
  expect(history[0].parts[1]).toMatchObject({ filename: 'part-2.png', mediaType: 'image/png' });
});
