import { type Bench, median, milliseconds } from '../bench.ts';
import { Machine } from '../cli.ts';
import { BODY, filledRoom } from '../fill.ts';
import { mcpServer } from '../mcp.ts';

export const TIMED: string[] = ['mcp', 'hook'];

async function mcp(bench: Bench, machine: Machine, messages: number): Promise<void> {
  const { call } = await mcpServer(bench, machine);
  const samples: Record<string, number[]> = {
    send: [],
    'inbox with one new message': [],
    'inbox with none': [],
    'inbox with a page of 20': [],
  };
  const time = async (what: string, name: string, input: object): Promise<void> => {
    samples[what]?.push(await milliseconds(() => call(name, input)));
    // An inbox writes its read mark after it has answered. Wait for that, or the next call would be charged for it.
    await call('look', { session: 'a', command: 'head' });
  };
  await call('join', { session: 'b', hub: 'local', room: 'r', as: 'b' });
  for (let round = 0; round < (bench.quick ? 100 : 500); round++) {
    await time('send', 'send', { session: 'a', to: ['b'], subject: 'Status', body: BODY });
    await time('inbox with one new message', 'inbox', { session: 'b' });
    await time('inbox with none', 'inbox', { session: 'b' });
    await time('inbox with a page of 20', 'inbox', { session: 'a' });
  }
  const start = machine.nodeStartMs();
  for (const [what, times] of Object.entries(samples)) {
    const detail = `${median(times).toFixed(2)} ms against ${start.toFixed(1)}`;
    bench.report(`MCP ${what}, ${messages} messages`, {
      value: median(times) / start,
      unit: '× node -e 0',
      atMost: 0.06,
      detail,
    });
  }
}

/** A warm MCP server's calls, and a hook with nothing to say. */
export default async function hosts(bench: Bench): Promise<void> {
  const machine = new Machine(bench);
  const messages = bench.size(100_000);
  await filledRoom(machine, messages);
  await mcp(bench, machine, messages);
  const afterTool = (chat: string): { stdin: string } => ({
    stdin: JSON.stringify({
      session_id: chat,
      hook_event_name: 'PostToolUse',
      tool_name: 'Bash',
      tool_input: { command: 'ls' },
    }),
  });
  await machine.reportStart('hook, not joined', () => ['hook'], 1.3, afterTool('stranger'));
  await machine.reportStart(`hook, joined, ${messages} messages`, () => ['hook'], 1.6, afterTool('b'));
}
