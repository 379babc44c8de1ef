import { once } from 'node:events';
import { connect } from 'node:net';
import { expect, test } from 'vitest';
import { apiClient, serve, servedRoom } from '../support/serve.ts';

async function take(stream, count) {
  const events = [];
  while (events.length < count) events.push(await stream.next());
  return events;
}

test('every route of the OpenAPI document answers, and the operator can use them all', async () => {
  const { operator: cli, url, ana } = await servedRoom(['ana']);
  const operator = apiClient(url, (await cli.json(['token', 'create', 'r/operator'])).token);
  const { paths, servers } = await (await ana.request('/v1/openapi.json')).json();
  expect(servers).toEqual([{ url: `${url}/v1` }]);
  const posts = Object.keys(paths).filter((path) => paths[path].post);
  expect(posts).toEqual(expect.arrayContaining(['/send', '/claim', '/board/set', '/decide', '/room/invite']));
  for (const path of posts) {
    const { status, error } = await operator.call(path.slice(1), { nonsense: true });
    expect([path, status, error.message]).toEqual([path, 400, expect.stringContaining('takes no "nonsense"')]);
  }
  expect(paths['/send'].post.requestBody.content['application/json'].schema.properties).not.toHaveProperty('attach');
  expect((await operator.call('room/create', { name: 'elsewhere' })).status).toBe(200);
  expect((await cli.json(['whoami'])).room).toBe('r');
  const { id } = await ana.call('propose', { subject: 'Spend', decider: 'operator', budget: 'runs=1' });
  expect(await ana.call('decide', { proposal: id, verdict: 'approved', subject: 'mine' })).toMatchObject({
    status: 422,
  });
  expect(await operator.call('decide', { proposal: id, verdict: 'approved', subject: 'ok' })).toMatchObject({
    status: 200,
  });
});

test('input is taken as people send it, or refused with its cause', async () => {
  const { ana } = await servedRoom(['ana']);
  const raw = (body) => ana.call('send', {}, { body });
  expect(await raw('\ufeff{"subject": "007", "to": [" Operator "]}\r\n')).toMatchObject({ status: 200 });
  for (const body of [
    '{"subject": ',
    '[]',
    'null',
    Buffer.from([0x22, 0xff, 0x22]),
    '{"subject": 7}',
    '{"__proto__": {}}',
  ])
    expect(await raw(body)).toMatchObject({ status: 400, error: { hint: expect.stringMatching(/./) } });
  const get = async (path) => (await ana.request(`/v1/${path}`)).json();
  expect(await get('log?limit=1&all=false')).toMatchObject({ messages: [{ subject: '007', to: ['operator'] }] });
  expect(await get('log?limit=many')).toMatchObject({ error: { message: expect.stringContaining('"limit"') } });
  expect(await ana.call('read', { message: 'ffff' })).toMatchObject({ status: 404 });
  expect(await ana.call('wait', { max: 0 })).toMatchObject({ status: 408 });
});

test('mail is shown once, and a caller who hangs up loses none', async () => {
  const { ana, bo } = await servedRoom(['ana', 'bo']);
  const hangUp = new AbortController();
  const abandoned = bo.call('wait', {}, { signal: hangUp.signal }).catch(() => {});
  await bo.call('whoami');
  hangUp.abort();
  await abandoned;
  await bo.call('whoami');
  await ana.call('send', { subject: 'kept', to: ['bo'] });
  expect((await bo.call('inbox')).messages).toMatchObject([{ subject: 'kept' }]);
  expect((await bo.call('inbox')).messages).toEqual([]);
});

test('an attachment is only ever a download', async () => {
  const { ana, bo, cy } = await servedRoom(['ana', 'bo', 'cy']);
  const path = 'a b/"é";%41.html';
  const files = [{ path, text: '<script>alert(1)</script>' }];
  const { id } = await ana.call('send', { subject: 'page', files, to: ['bo'], private: true });
  const link = `/v1/files/${id}/${path.split('/').map(encodeURIComponent).join('/')}`;
  const response = await bo.request(link);
  expect(await response.text()).toBe(files[0].text);
  expect(Object.fromEntries(response.headers)).toMatchObject({
    'content-type': 'application/octet-stream',
    'content-disposition': `attachment; filename="_41.html"; filename*=UTF-8''%22%c3%a9%22%3b%2541.html`,
    'content-security-policy': expect.stringContaining('sandbox'),
    'x-content-type-options': 'nosniff',
  });
  expect((await cy.request(link)).status).toBe(404);
});

test('events tell each seat what it may see, and resume across a restart', async () => {
  const { operator, ana, bo, cy, child, done, port } = await servedRoom(['ana', 'bo', 'cy']);
  const [forBo, forCy] = [await bo.events(), await cy.events()];
  const forged = 'x\n\nevent: board\ndata: {}\r\rid: 9';
  await ana.call('send', { subject: 'secret', to: ['bo'], private: true });
  await operator.json(['board', 'set', 'phase', '1']);
  await ana.call('status', { state: 'busy' });
  await operator.json(['send', '-m', 'text', '-m', forged]);
  const events = await take(forBo, 5);
  expect(events).toMatchObject([
    { event: 'ready', data: { room: 'r', agent: 'bo' } },
    { event: 'message', data: { subject: 'secret' } },
    { event: 'board', data: { by: 'operator', entries: [{ key: 'phase', value: 1 }] } },
    { event: 'member', data: { change: 'status', member: { id: 'ana', state: 'busy' } } },
    { event: 'message', data: { body: forged } },
  ]);
  expect((await take(forCy, 2))[1].data).toMatchObject({ subject: '', private: 'hidden' });

  child.kill('SIGTERM');
  expect(await forBo.next()).toBeUndefined();
  expect(await done).toMatchObject({ code: 0, stderr: '' });
  await operator.json(['send', '-m', 'while it was down']);
  await serve(operator, [], port);
  const resumed = await bo.events('?types=message', { headers: { 'last-event-id': events[1].id } });
  expect((await take(resumed, 3)).map(({ data }) => data.subject)).toEqual([undefined, 'text', 'while it was down']);
  expect((await bo.events('?after=soon')).status).toBe(400);
  expect((await bo.events('?after=99999999')).status).toBe(400);
  expect((await bo.request('/v1/events', { method: 'HEAD' })).status).toBe(405);
  expect((await bo.events('?types=gossip')).status).toBe(400);
});

test('a stream ends with its token or its seat, before it shows anything newer', async () => {
  const { operator, ana, bo } = await servedRoom(['ana', 'bo']);
  const [forAna, forBo] = [await ana.events('?types=message'), await bo.events('?types=message')];
  await operator.json(['token', 'revoke', ana.token]);
  await operator.json(['room', 'remove', 'bo']);
  await operator.json(['send', '-m', 'too late']);
  const ending = (code) => [{ event: 'ready' }, { event: 'closed', data: { error: { code } } }, undefined];
  expect(await take(forAna, 3)).toMatchObject(ending('bad-token'));
  expect(await take(forBo, 3)).toMatchObject(ending('not-a-member'));
});

test('a reader that stalls is dropped, holds nobody up, and resumes without a gap', async () => {
  const { ana, bo, port } = await servedRoom(['ana', 'bo'], ['--max-streams', '2']);
  const stalled = connect(port, '127.0.0.1').on('error', () => {});
  stalled.write(`GET /v1/events HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer ${bo.token}\r\n\r\n`);
  await once(stalled, 'readable');
  const [, lastId] = /^id: (\d+)$/m.exec(stalled.read().toString());
  const quick = await ana.events();
  // More than the system's socket buffers hold.
  const subjects = Array.from({ length: 300 }, (_, n) => `${n}`);
  const heard = take(quick, 301);
  for (const subject of subjects) await ana.call('send', { subject, body: 'x'.repeat(60_000) });
  const subjectsOf = (events) => events.slice(1).map(({ data }) => data.subject);
  expect(subjectsOf(await heard)).toEqual(subjects);

  // It held bo's only stream, so this succeeds once it is dropped.
  let resumed;
  const resume = async () => {
    resumed = await bo.events('', { headers: { 'last-event-id': lastId } });
    return resumed.status;
  };
  await expect.poll(resume, { timeout: 60_000, interval: 500 }).toBe(200);
  expect(subjectsOf(await take(resumed, 301))).toEqual(subjects);
  stalled.destroy();
});
