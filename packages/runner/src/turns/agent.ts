import { accessSync, constants } from 'node:fs';
import { delimiter, join } from 'node:path';
import { RingiError } from '@ringi/core';
import { flagOf, HOSTS, type HostName, type LaunchContext, PRESETS, presetCommand } from './presets.ts';
import { shellCommand } from './process.ts';
import { type Price, parsePrice } from './spend.ts';

/** What to run for a turn. Plain JSON, so that it can be stored. */
export type Agent = ({ host: HostName; args: string[] } | { host: 'exec'; command: string; metered: boolean }) & {
  price?: Price;
};

/** The flags `--agent`, `--exec`, `--price` and `--metered`, and the arguments after `--`, as typed. */
export interface AgentFlags {
  agent?: string;
  exec?: string;
  args?: readonly string[];
  price?: string;
  /** The operator's word that an `--exec` command reports its dollars. */
  metered?: boolean;
}

function misuse(message: string, hint: string): RingiError {
  return new RingiError('bad-agent', message, { kind: 'usage', hint });
}

export function parseAgent({ agent, exec, args = [], price, metered = false }: AgentFlags): Agent {
  const choices = `Pass --agent ${HOSTS.join('|')}, or --exec <command>.`;
  const priced = price === undefined ? {} : { price: parsePrice(price) };
  if (agent !== undefined && exec !== undefined) throw misuse('--agent and --exec exclude each other.', choices);
  if (exec?.trim()) {
    if (args.length) throw misuse('Arguments after -- are for --agent.', 'Put them inside the quoted --exec command.');
    return { host: 'exec', command: exec, metered, ...priced };
  }
  if (agent === undefined) throw misuse('There is no command to run.', choices);
  const host = HOSTS.find((name) => name === agent.trim().toLowerCase());
  if (!host) throw misuse(`There is no preset for "${agent}".`, choices);
  if (metered)
    throw misuse('--metered is for --exec.', 'A preset has its own meter; --price turns its tokens into dollars.');
  const format = args.map(flagOf).find((flag) => PRESETS[host].formatFlags.includes(flag));
  if (format) throw misuse(`The ${host} preset sets ${format} itself, to read what a run costs.`, 'Leave it out.');
  return { host, args: [...args], ...priced };
}

export function commandOf(agent: Agent, context: LaunchContext): string[] {
  return agent.host === 'exec' ? shellCommand(agent.command) : presetCommand(agent.host, agent.args, context);
}

/** Throws unless this agent's turns can be settled in dollars. Call it before reserving under a dollar grant. */
export function requireDollarMeter(agent: Agent): void {
  if (agent.price || (agent.host === 'exec' ? agent.metered : PRESETS[agent.host].reportsDollars)) return;
  const price = '--price in=<usd>,out=<usd> (per million tokens)';
  const [who, hint] =
    agent.host === 'exec'
      ? [
          'this command',
          `Have it print "ringi-usage usd=<n>" and pass --metered, or "ringi-usage in=<n> out=<n>" and pass ${price}.`,
        ]
      : [agent.host, `Pass ${price}, or use a grant of runs or tokens.`];
  throw new RingiError('unmetered', `The grant counts dollars, and ${who} reports none.`, { kind: 'held', hint });
}

/** Throws unless a preset's program is on the PATH, so that no run is reserved for a command that cannot start. */
export function requireInstalled(agent: Agent, env: NodeJS.ProcessEnv): void {
  const [program = ''] = commandOf(agent, { access: 'read' });
  if (agent.host === 'exec' || (env.PATH ?? '').split(delimiter).some((dir) => isExecutable(join(dir, program))))
    return;
  throw new RingiError('not-installed', `The ${agent.host} preset runs "${program}", which is not on the PATH.`, {
    hint: 'Install it, add its folder to the PATH, or name the command with --exec.',
  });
}

function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}
