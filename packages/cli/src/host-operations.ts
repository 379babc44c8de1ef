import { type Context, type Operation, operation, usageError } from '@ringi/app';
import { HOST_OPERATIONS } from '@ringi/skill/operations';
import manifest from '../package.json' with { type: 'json' };

/** Stdout belongs to the protocol, so this is a stream with nothing to print. */
async function* mcp({ app, caller, terminal }: Context, { operator }: { operator?: boolean }): AsyncIterable<never> {
  if (operator && caller.role === 'agent') throw usageError("--operator is the operator's flag.", 'Run `ringi mcp`.');
  const { serveMcp } = await import('@ringi/server/mcp');
  const { stdin, stdout, stderr } = process;
  const { session, hub, room, stop } = caller;
  await serveMcp(app, {
    version: manifest.version,
    operator,
    session,
    hub,
    room,
    stop,
    cwd: terminal.cwd,
    env: terminal.env,
    stdin,
    stdout,
    stderr,
  });
  yield* [];
}

export const AGENT_HOST_OPERATIONS: Operation[] = [
  ...HOST_OPERATIONS,
  operation({
    name: 'mcp',
    summary: 'Serve MCP on stdin and stdout',
    access: 'machine',
    local: true,
    waits: true,
    input: { operator: { type: 'boolean', summary: "Also offer the operator's commands" } },
    load: async () => mcp,
  }),
  operation({
    name: 'hook',
    summary: "Answer an agent host's hook, given on stdin",
    access: 'machine',
    local: true,
    input: {
      wake: { type: 'boolean', summary: 'Wait for mail, then wake an idle Claude Code chat' },
      queue: { type: 'boolean', summary: 'Wait for mail, then wake an idle Codex chat with `codex queue`' },
    },
    // The bin answers `ringi hook` before it loads this table.
    load: async () => () => {
      throw usageError('hook takes no other words before it.', 'Run `ringi hook`.');
    },
  }),
];
