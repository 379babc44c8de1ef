import { InMemoryTransport } from '@modelcontextprotocol/server';
import { MAIL_OPERATIONS } from '@ringi/app';
import { expect, test } from 'vitest';
import { mcpClient } from '../../../test/support/mcp.ts';
import { Catalog } from '../src/mcp/catalog.ts';
import { Deliveries } from '../src/mcp/deliveries.ts';
import { RingiServer } from '../src/mcp/server.ts';

// A real wait would take those 50 seconds, so this looks at what the operation is asked for.
test('a wait is held to 50 seconds, whatever is asked', async () => {
  const asked = [];
  const service = {
    version: '1',
    identity: { seat: { hub: 'local', room: { name: 'r', id: '0' }, agent: 'ana' } },
    catalog: new Catalog(MAIL_OPERATIONS, { seated: true }),
    deliveries: new Deliveries(expect.unreachable),
    async invoke(_app, _operation, { max }) {
      asked.push(max);
      return { result: { messages: [], rest: 0 } };
    },
  };
  const [near, far] = InMemoryTransport.createLinkedPair();
  await new RingiServer(service, { subscribe: false }).connect(far);
  const { call } = await mcpClient(near);
  for (const max of [500, '1h', undefined, 5]) await call('wait', { max });
  expect(asked).toEqual(['50', '50', '50', '5']);
});
