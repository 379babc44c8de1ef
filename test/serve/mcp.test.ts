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
