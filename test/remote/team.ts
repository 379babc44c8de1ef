import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { machine } from '../support/cli.ts';

export function writeIn({ cwd }, name, content) {
  writeFileSync(join(cwd, name), content);
  return name;
}

export const machineAt = (place) => machine({ env: { no_proxy: '127.0.0.1', ...place.env } });

/** A new machine whose chat joins by invitation. `terminal` is that machine's own command line. */
export async function invited(place, operator, agent, invitation?) {
  const terminal = machineAt(place);
  const chat = terminal.chat(agent);
  await chat.json(['join', invitation ?? (await operator.json(['room', 'invite'])).invitation, '--as', agent]);
  return { ...chat, terminal };
}

/** The hub `team` at a place, its room `r`, and a machine for the operator and for each agent. */
export async function team(place, agents, flags = []) {
  const operator = machineAt(place);
  const hub = await operator.json(['hub', 'create', 'team', '--url', place.url]);
  const room = await operator.json(['room', 'create', 'r', ...flags]);
  const members = {};
  for (const agent of agents) members[agent] = await invited(place, operator, agent);
  return { operator, hub, room, log: `r.${room.id.slice(0, 8)}`, ...members };
}

/** The result of a command that answers under an alarm, and so exits with 6. */
export async function alarmed(who, args) {
  const { code, stdout, stderr } = await who.run(['--json', ...args]);
  if (code !== 6 || !stdout) throw new Error(`ringi ${args.join(' ')} exited with ${code}\n${stdout}${stderr}`);
  return JSON.parse(stdout);
}

/** Runs the `hub add` line that a command printed. */
export const follow = (who, { add }) => who.json(add.split(' ').slice(1));
