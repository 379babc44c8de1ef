import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { onTestFinished } from 'vitest';
import { BIN } from './cli.ts';

/** The older generation shakes hands with `initialize`; the newer has no handshake. */
export const GENERATIONS = ['2025-11-25', '2026-07-28'];

/** The official client on any transport. `updates` lists the URIs of the notifications that it has had. */
export async function mcpClient(transport, generation = GENERATIONS[0]) {
  const modern = generation === GENERATIONS[1];
  const client = new Client(
    { name: 'test', version: '1' },
    { versionNegotiation: { mode: modern ? { pin: generation } : 'legacy' } },
  );
  const updates = [];
  client.setNotificationHandler('notifications/resources/updated', ({ params }) => void updates.push(params.uri));
  await client.connect(transport);
  onTestFinished(() => client.close());
  const attempt = async (name, input, isError, { _meta, ...options } = {}) => {
    const result = await client.callTool({ name, arguments: input, _meta }, options);
    if (Boolean(result.isError) !== isError) throw new Error(`${name} gave ${result.content[0].text}`);
    return result.structuredContent;
  };
  return {
    client,
    updates,
    /** Must succeed. Returns the structured result. */
    call: (name, input = {}, options?) => attempt(name, input, false, options),
    /** Must fail. Returns the error's fields. */
    fails: async (name, input = {}, options?) => (await attempt(name, input, true, options)).error,
    subscribe: (uri) => (modern ? client.listen({ resourceSubscriptions: [uri] }) : client.subscribeResource({ uri })),
    resource: async (uri) => JSON.parse((await client.readResource({ uri })).contents[0].text),
  };
}

/** A client of `ringi mcp` on a machine from `machine()`. */
export const mcpOverStdio = ({ env, cwd }, { generation, flags = [], env: extra = {}, through = [] } = {}) =>
  mcpClient(
    new StdioClientTransport({
      command: through[0] ?? process.execPath,
      args: [...through, process.execPath, BIN, 'mcp', ...flags].slice(1),
      env: { ...env, ...extra },
      cwd,
    }),
    generation,
  );
