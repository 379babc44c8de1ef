import { describeStore } from '@ringi/conformance';
import { afterAll, beforeAll } from 'vitest';
import { scratch } from '../../../test/support/cli.ts';
import { startGitServer } from '../../../test/support/git-server.ts';
import { startLossyProxy } from '../../../test/support/lossy-proxy.ts';
import { gitStore } from '../src/index.ts';
import { bareRepository } from './support.ts';

let server;
let proxy;
beforeAll(async () => {
  server = await startGitServer();
  let pushes = 0;
  const isPush = ({ method, url }) => method === 'POST' && url.endsWith('receive-pack');
  proxy = await startLossyProxy(server.origin, (request) => isPush(request) && ++pushes % 3 === 0 && 'drop-reply');
});
afterAll(() => Promise.all([proxy.stop(), server.stop()]));

function place(url) {
  const options = { url, cacheDir: scratch() };
  return {
    open: () => gitStore(options),
    elsewhere: { module: new URL('../src/index.ts', import.meta.url), name: 'gitStore', args: [options] },
  };
}

describeStore('git in a folder', () => place(bareRepository().url));

describeStore('git over HTTP, with one cache for all', () => {
  const { url } = server.create();
  const openLossy = () => gitStore({ url: url.replace(server.origin, proxy.url), cacheDir: scratch() });
  return { ...place(url), openLossy };
});
