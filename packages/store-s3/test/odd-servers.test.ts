import { hash } from 'node:crypto';
import { buffer } from 'node:stream/consumers';
import { describe, expect, test } from 'vitest';
import { serveOnLoopback } from '../../../test/support/loopback.ts';
import { probeS3Store, s3Store } from '../src/index.ts';
import { attachment, entry, open, started, texts } from './support.ts';

const URL = 's3://rooms/team';
const credentials = { accessKeyId: 'id', secretAccessKey: 'secret' };

function fail(response, status, code, headers) {
  response.writeHead(status, headers).end(`<Error><Code>${code}</Code></Error>`);
}

async function optionsFor(handler, rest) {
  const { url } = await started(serveOnLoopback(handler));
  return { client: { endpoint: url, region: 'us-east-1', credentials }, ...rest };
}

/** A bucket whose PUT is decided by `put`, which returns an error to send, or nothing. */
function bucketWith(put) {
  const objects = new Map();
  return async (request, response) => {
    const [key] = request.url.split('?');
    const body = await buffer(request);
    if (request.method === 'GET' && !objects.has(key)) return fail(response, 404, 'NoSuchKey');
    if (request.method !== 'PUT') return response.end(objects.get(key));
    const error = await put({ exists: objects.has(key), write: () => void objects.set(key, body), request, body });
    return error ? fail(response, ...error) : response.end();
  };
}

const honest = ({ exists, write }) => (exists ? [412, 'PreconditionFailed'] : write());

describe('the probe refuses a bucket that', () => {
  const probe = async (put) => probeS3Store(URL, await optionsFor(bucketWith(put)));
  const unsafe = (finding) => ({ code: 'store-unsafe', message: expect.stringContaining(finding) });

  test('ignores the condition', async () => {
    await expect(probe(({ write }) => write())).rejects.toMatchObject(unsafe('ignores the condition'));
  });

  test('rejects the condition', async () => {
    await expect(probe(() => [501, 'NotImplemented'])).rejects.toMatchObject(unsafe('does not implement'));
  });

  test('checks and writes in two steps', async () => {
    const waiting = [];
    const racy = async (put) => {
      if (!put.exists && waiting.length < 2) {
        await new Promise((resolve) => {
          if (waiting.push(resolve) === 2) for (const each of waiting) each();
        });
      }
      return honest(put);
    };
    await expect(probe(racy)).rejects.toMatchObject(unsafe('racing writes win'));
  });
});

test.each([
  [409, 'ConditionalRequestConflict'],
  [429, 'TooManyRequests'],
  [503, 'SlowDown'],
  [500, 'InternalError'],
])('%i %s is tried again, and never means taken', async (...error) => {
  let puts = 0;
  const store = open(URL, await optionsFor(bucketWith((put) => (++puts < 3 ? error : honest(put)))));
  expect(await store.append('log', 0, entry('a'))).toBe('stored');
  expect(await texts(store)).toEqual(['a']);
});

test('a bucket that throttles the losers of a race passes the probe', async () => {
  const put = ({ exists, write }) => (exists ? [429, 'TooManyRequests'] : write());
  await expect(probeS3Store(URL, await optionsFor(bucketWith(put)))).resolves.toBeUndefined();
});

test('every write carries the checksum that Object Lock demands', async () => {
  let accepted = 0;
  const put = (put) => {
    if (put.request.headers['content-md5'] !== hash('md5', put.body, 'base64')) return [400, 'InvalidRequest'];
    accepted++;
    return honest(put);
  };
  const store = open(URL, await optionsFor(bucketWith(put)));
  await store.append('log', 0, entry('a', { attachments: [attachment('file')], signals: ['opened/t1'] }));
  expect(accepted).toBe(3);
});

test('a connection on which a write was turned down is not used again', async () => {
  const sockets = [];
  const put = (put) => sockets.push(put.request.socket) && honest(put);
  const store = open(URL, await optionsFor(bucketWith(put)));
  for (const slot of [0, 0, 1]) await store.append('log', slot, entry('a'));
  expect(sockets.map((socket) => socket === sockets[0])).toEqual([true, true, false]);
});

test("moves to the bucket's own region", async () => {
  const elsewhere = [301, 'PermanentRedirect', { 'x-amz-bucket-region': 'eu-west-2' }];
  const put = (put) => (put.request.headers.authorization.includes('/eu-west-2/') ? honest(put) : elsewhere);
  const store = open(URL, await optionsFor(bucketWith(put)));
  expect(await store.append('log', 0, entry('a', { attachments: [attachment('file')] }))).toBe('stored');
});

test('a silent server runs into the time limit', async () => {
  const store = open(URL, await optionsFor(() => {}, { timeoutMs: 100 }));
  await expect(texts(store)).rejects.toMatchObject({
    fault: 'unreachable',
    message: expect.stringContaining('no answer'),
  });
  await expect(store.append('log', 0, entry('a'))).rejects.toMatchObject({ fault: 'unknown' });
  const withFile = entry('a', { attachments: [attachment('file')] });
  await expect(store.append('log', 0, withFile)).rejects.toMatchObject({ fault: 'unreachable' });
});

test.each([
  ['stalls', () => {}],
  ['is cut', (response) => response.destroy()],
])('a body that %s is an error, never a short slot or file', async (_, then) => {
  const half = (_request, response) =>
    response.writeHead(200, { 'content-length': 8 }).write('half', () => then(response));
  const store = open(URL, await optionsFor(half, { timeoutMs: 300 }));
  await expect(texts(store)).rejects.toMatchObject({ fault: 'unreachable' });
  await expect(store.blob('log', 0, 'a'.repeat(64)).then(buffer)).rejects.toMatchObject({ fault: 'unreachable' });
});

test('stop ends a read that is waiting', async () => {
  const stop = new AbortController();
  const store = open(URL, await optionsFor(() => stop.abort(), { timeoutMs: 600_000 }));
  expect(await store.read('log', 0, { stop: stop.signal }).next()).toMatchObject({ done: true });
});

test('a closed port is unreachable, which promises that nothing was written', async () => {
  const server = await serveOnLoopback(() => {});
  await server.stop();
  const store = open(URL, { client: { endpoint: server.url, credentials } });
  await expect(store.append('log', 0, entry('a'))).rejects.toMatchObject({ fault: 'unreachable' });
});

test("a web server's 404 is not an empty log", async () => {
  const store = open(URL, await optionsFor((_, response) => response.writeHead(404).end('<html>Not here</html>')));
  await expect(texts(store)).rejects.toMatchObject({ fault: 'missing' });
});

test.each([
  's3://id:hunter2@rooms/team',
  's3://id:hun/ter2@rooms/team',
  's3://rooms/team?secret=hunter2',
  's3://localhost:9000/hunter2',
  's3://',
  's3://rooms/hunter2/../b',
  `s3://rooms/${'hunter2'.repeat(100)}`,
])('refuses address %# without repeating it', (url) => {
  const message = expect.not.stringContaining('ter2');
  expect(() => s3Store(url)).toThrow(expect.objectContaining({ code: 'bad-url', message }));
});
