import { StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { expect, test } from 'vitest';
import { GENERATIONS, mcpClient } from '../support/mcp.ts';
import { servedRoom } from '../support/serve.ts';

const transportFor = (url, token) =>
  new StreamableHTTPClientTransport(new URL(`${url}/mcp`), {
    requestInit: { headers: { authorization: `Bearer ${token}` } },
  });

test.each(GENERATIONS)(
  'the official MCP client works over HTTP (%s), until its token is revoked',
  async (generation) => {
    const { operator, url, ana, errors } = await servedRoom(['ana']);
    const mcp = await mcpClient(transportFor(url, ana.token), generation);
    const waiting = mcp.call('wait', {});
    const { id } = await operator.json(['send', '--task', '--assign', 'ana', '-m', 'Fix it']);
    expect(JSON.stringify(await waiting)).toContain('Fix it');
    await mcp.call('reply', { message: id, state: 'completed', subject: 'Fixed' });
    expect((await operator.json(['inbox'])).messages).toMatchObject([{ from: 'ana', state: 'completed' }]);
    expect(JSON.stringify(await mcp.call('inbox', {}))).not.toContain('Fix it');
    await operator.json(['token', 'revoke', ana.token]);
    await expect(mcp.call('inbox', {})).rejects.toThrow();
    expect(errors()).toBe('');
  },
);

test('a subscription hears of new mail', async () => {
  const { operator, url, ana } = await servedRoom(['ana']);
  const mcp = await mcpClient(transportFor(url, ana.token), GENERATIONS.at(-1));
  await mcp.subscribe('ringi://inbox');
  await operator.json(['send', '--to', 'ana', '-m', 'News']);
  await expect.poll(() => mcp.updates, { timeout: 60_000 }).toContain('ringi://inbox');
});

test.each(GENERATIONS)('a cancelled wait takes no mail (%s)', async (generation) => {
  const { operator, url, ana, errors } = await servedRoom(['ana']);
  const [quitter, stayer] = [
    await mcpClient(transportFor(url, ana.token), generation),
    await mcpClient(transportFor(url, ana.token), generation),
  ];
  const cancel = new AbortController();
  const waiting = quitter.call('wait', {}, { signal: cancel.signal }).catch(() => 'cancelled');
  await operator.json(['ping', 'ana', '--max', '60']);
  // Its request has the same id, and must go on.
  const peeking = stayer.call('wait', { peek: true });
  await operator.json(['head']);
  cancel.abort();
  expect(await waiting).toBe('cancelled');
  await quitter.call('tasks');
  await operator.json(['send', '--to', 'ana', '-m', 'Still unread']);
  expect((await peeking).messages).toMatchObject([{ subject: 'Still unread' }]);
  expect((await quitter.call('inbox')).messages).toMatchObject([{ subject: 'Still unread' }]);
  expect((await quitter.call('inbox')).messages).toEqual([]);
  expect(errors()).toBe('');
});

test("a request that is not MCP gets the protocol's own answer", async () => {
  const { ana } = await servedRoom(['ana']);
  const broken = await ana.request('/mcp', { method: 'POST', body: '{' });
  expect([broken.status, (await broken.json()).error.code]).toEqual([400, -32700]);
  const batch = await ana.request('/mcp', { method: 'POST', body: '[{"jsonrpc": "2.0", "id": 1, "method": "ping"}]' });
  expect([batch.status, (await batch.json()).error.code]).toEqual([400, -32600]);
  const stream = await ana.request('/mcp', { headers: { accept: 'text/event-stream' } });
  expect([stream.status, stream.headers.get('allow')]).toEqual([405, 'POST']);
});
