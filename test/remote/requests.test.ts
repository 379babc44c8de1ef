// What everyday commands cost in requests, counted at the server.
import { describe, expect, it, onTestFinished } from 'vitest';
import { startLossyProxy } from '../support/lossy-proxy.ts';
import { places } from './places.ts';
import { team, writeIn } from './team.ts';

const { 'git over HTTP': overHttp, MinIO } = places();

/** A sealed room in which `a` has the last word, so nothing is new to it. */
async function caughtUp(place, requests) {
  const members = await team(place, ['a']);
  await members.a.json(['agent', 'send', '-m', 'first']);
  async function cost(...args) {
    requests.length = 0;
    await members.a.json(['agent', ...args]);
    return [...requests];
  }
  return { ...members, cost };
}

it('on git a send is one check and one push, and a look for mail one request', async () => {
  const place = await overHttp();
  const { operator, cost } = await caughtUp(place, place.server.requests);
  const send = ['check', 'offer', 'push'];
  expect(await cost('send', '-m', 'x')).toEqual(send);
  expect(await cost('send', '--task', '-m', 'x')).toEqual(send);
  expect(await cost('inbox')).toEqual(['check']);
  await operator.json(['send', '--to', 'a', '-m', 'news']);
  // The read mark waits for the next entry.
  expect(await cost('inbox')).toEqual(['check', 'download']);
  expect(await cost('send', '-m', 'x')).toEqual(send);
});

describe.skipIf(!MinIO)('on S3', () => {
  async function proxied(fate) {
    const { url, minio } = await MinIO();
    const proxy = await startLossyProxy(minio.endpoint, fate);
    onTestFinished(() => proxy.stop());
    return caughtUp({ url, env: minio.env(proxy.url) }, proxy.requests);
  }
  const methods = (requests) => requests.map(({ method }) => method);

  it('a send is one check and one PUT, and a look for mail one round trip', async () => {
    // While set, no GET is answered until a second one has come, so two in turn would never end.
    let pairing = false;
    let release;
    const { cost } = await proxied(({ method }) => {
      if (!pairing || method !== 'GET') return false;
      const first = release;
      release = undefined;
      return first ? first() : new Promise((resolve) => (release = resolve));
    });
    pairing = true;
    expect(methods(await cost('inbox'))).toEqual(['GET', 'GET']);
    expect(methods(await cost('send', '-m', 'x'))).toEqual(['GET', 'GET', 'PUT']);
    expect(methods(await cost('send', '--task', '-m', 'x'))).toEqual(['GET', 'GET', 'PUT']);
  });

  it('a writer that loses a race does not upload its file again', async () => {
    let rival;
    const { operator, a, cost } = await proxied(async ({ method, url }) => {
      if (method !== 'PUT' || !url.includes('/blobs/')) return;
      rival ??= operator.json(['send', '-m', 'in between']);
      await rival;
    });
    const puts = (await cost('send', '-m', 'x', '--attach', writeIn(a, 'f', 'large'))).filter(
      ({ method }) => method === 'PUT',
    );
    // The file, the rival's entry, the lost try and the second.
    expect(puts.map(({ url }) => /blobs|slots/.exec(url)[0])).toEqual(['blobs', 'slots', 'slots', 'slots']);
  });
});
