import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import type { Bench } from './bench.ts';
import { BIN, type Machine } from './cli.ts';

export interface McpClient {
  tools: string[];
  call(tool: string, input: object): Promise<unknown>;
}

/** Bare JSON-RPC, so that the figures are the server's and not a client library's. */
export async function mcpServer(bench: Bench, machine: Machine, flags: string[] = []): Promise<McpClient> {
  const child = spawn(process.execPath, [BIN, 'mcp', ...flags], {
    env: machine.env,
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  bench.defer(() => child.stdin.end() && once(child, 'exit'));
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  let id = 0;
  async function request(method: string, params: object): Promise<{ tools: { name: string }[] }> {
    child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', id: ++id, method, params })}\n`);
    const { value } = await lines.next();
    const { result } = JSON.parse(value);
    if (!result || result.isError) throw new Error(`${JSON.stringify(params)}: ${value}`);
    return result;
  }
  const clientInfo = { name: 'bench', version: '1' };
  await request('initialize', { protocolVersion: '2025-11-25', capabilities: {}, clientInfo });
  return {
    tools: (await request('tools/list', {})).tools.map(({ name }) => name),
    call: (name, input) => request('tools/call', { name, arguments: input }),
  };
}
