import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describeStore } from '@ringi/conformance';
import { httpStore } from '@ringi/store-http';
import { sqliteStore } from '@ringi/store-sqlite';
import { startLossyProxy } from '../../../test/support/lossy-proxy.ts';
import { startRelay } from './relay-support.ts';

// The suite writes arbitrary bytes to arbitrary logs, which only a hub's root may do.
describeStore('a relay on SQLite', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'ringi-relay-test-'));
  const relay = await startRelay({ store: sqliteStore(join(folder, 'store.sqlite')) });
  await relay.createHub();
  const proxy = await startLossyProxy(relay.base);
  const args = [relay.url, { secret: relay.root.exportSecret() }];
  return {
    root: relay.root,
    open: () => httpStore(...args),
    elsewhere: { module: new URL('../../store-http/src/index.ts', import.meta.url), name: 'httpStore', args },
    openLossy: () => httpStore(`ringi+${proxy.url}/team`, args[1]),
    async dispose() {
      await proxy.stop();
      await relay.stop();
      await relay.store.close();
      rmSync(folder, { recursive: true });
    },
  };
});
