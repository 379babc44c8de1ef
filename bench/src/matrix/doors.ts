import { Agent, request } from 'node:http';
import { text } from 'node:stream/consumers';
import { type Bench, milliseconds } from '../bench.ts';
import { BIN, type Machine } from '../cli.ts';
import { serving } from '../hubs.ts';
import { mcpServer } from '../mcp.ts';
import type { Call } from './cases.ts';
import { flagName, isText, type Operation } from './table.ts';

/** One interface, with a seat of its own. */
export interface Door {
  name: string;
  agent: string;
  /** Makes the call and returns its milliseconds, or nothing where this interface does not offer the operation. */
  time(operation: Operation, call: Call): Promise<number> | number | undefined;
}

function commandLine({ name, access, input: fields }: Operation, input: Call['input']): string[] {
  const args = Object.entries(fields).flatMap(([key, field]): string[] => {
    const value = input[key];
    if (value === undefined) return [];
    const values = field.type === 'json' ? [JSON.stringify(value)] : [value].flat().map(String);
    if (field.positional) return values;
    const flag = isText(field) ? '-m' : `--${flagName(key)}`;
    return field.type === 'boolean' ? [flag] : values.flatMap((each) => [flag, each]);
  });
  return [...(access === 'member' ? ['--session', 'a', 'agent'] : ['--room', 'r']), ...name.split(' '), ...args];
}

async function mcp(bench: Bench, machine: Machine, hub: string): Promise<Door> {
  const { tools, call } = await mcpServer(bench, machine, ['--operator']);
  await call('join', { session: 'm', hub, room: 'r', as: 'm' });
  function time({ name, access, readOnly, local }: Operation, { input }: Call): ReturnType<Door['time']> {
    if (local) return undefined;
    const who = access === 'member' ? { session: 'm' } : { room: 'r' };
    const [own, [group, action]] = [name.replaceAll(/[ -]/g, '_'), name.split(' ')];
    if (tools.includes(own)) return milliseconds(() => call(own, { ...input, ...who }));
    if (group === 'board') return milliseconds(() => call(group, { action, ...input, ...who }));
    return milliseconds(() => call(readOnly ? 'look' : 'act', { command: name, input, ...who }));
  }
  return { name: 'MCP', agent: 'm', time };
}

async function http(bench: Bench, machine: Machine): Promise<Door> {
  const [member, operator] = ['r/h', 'r/operator'].map((seat) => machine.ringi(['token', 'create', seat]).trim());
  const { url } = await serving(bench, machine);
  const agent = new Agent({ keepAlive: true, timeout: 1000 });
  const post = ({ name, access }: Operation, input: object): Promise<void> =>
    new Promise((resolve, reject) => {
      const headers = { authorization: `Bearer ${access === 'member' ? member : operator}` };
      request(`${url}/v1/${name.replace(' ', '/')}`, { method: 'POST', agent, headers }, async (response) => {
        const answer = await text(response);
        if (response.statusCode === 200) resolve();
        else reject(new Error(`${name}: ${answer}`));
      })
        .on('error', reject)
        .end(JSON.stringify(input));
    });
  return {
    name: 'HTTP',
    agent: 'h',
    time: (operation, { input }) => (operation.local ? undefined : milliseconds(() => post(operation, input))),
  };
}

/** For a machine whose current room is `r`, with the chat `a` joined. */
export async function doorsOf(bench: Bench, machine: Machine, hub: string): Promise<Door[]> {
  return [
    {
      name: 'CLI',
      agent: 'a',
      time: (operation, call) => machine.node([BIN, ...commandLine(operation, call.input)]).ms,
    },
    { name: 'library', agent: 'l', time: (_, { library }) => library && milliseconds(library) },
    await mcp(bench, machine, hub),
    await http(bench, machine),
  ];
}
