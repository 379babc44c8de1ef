import { Hub, Identity, memoryStore } from '@ringi/core';
import { httpStore } from '@ringi/store-http';
import { DEFAULT_LIMITS, Meter } from '../src/http/limits.ts';
import { listen, newApp } from '../src/http/listen.ts';
import { Site } from '../src/http/site.ts';
import { relayRoutes } from '../src/relay/routes.ts';

/** A relay alone, on loopback. It takes hubs from `root`. */
export async function startRelay({ store = memoryStore(), root = Identity.generate(), limits = {} } = {}) {
  const stopping = new AbortController();
  const site = new Site({});
  const reported = [];
  const report = (error) => reported.push(error);
  const place = (name) => ({ name, store, prefix: `${name}.`, allowsRoot: (key) => key === root.publicKey });
  const meter = new Meter({ ...DEFAULT_LIMITS, ...limits });
  const app = newApp(report).route('/relay', relayRoutes({ place, site, meter, stop: stopping.signal, report }));
  const server = await listen(app, site, 0);
  const url = `ringi+${server.url}/team`;
  const opened = [];
  const open = (options?, at = url) => opened[opened.push(httpStore(at, options)) - 1];
  return {
    url,
    base: server.url,
    store,
    root,
    reported,
    open,
    createHub: () => Hub.create({ name: 'team', store: open(), root, remote: true }),
    /** Another machine, which knows the root's public key and nothing else. */
    machine: (options = {}) => new Hub({ store: open(), root: root.publicKey, remote: true, ...options }),
    async stop() {
      stopping.abort();
      await Promise.all(opened.map((each) => each.close()));
      await server.close();
    },
  };
}

export async function slotsOf(store, log) {
  const slots = [];
  for await (const batch of store.read(log, 0)) slots.push(...batch);
  return slots.map((bytes) => Buffer.from(bytes));
}
