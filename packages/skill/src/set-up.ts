import { realpathSync } from 'node:fs';
import { type Context, type Environment, sandboxSettings, userFolder } from '@ringi/app';
import type { Edit } from './install/edits.ts';
import { type Machine, onPath } from './install/hosts.ts';
import { type Parts, type Plan, planInstall, planUninstall } from './install/plan.ts';

export interface SetUpResult {
  dryRun: boolean;
  hosts: string[];
  changes: { path: string; action: 'create' | 'edit' | 'delete'; what: string[] }[];
  /** In ringi's place, but written or edited by someone else. */
  kept: { path: string; what: string[] }[];
  /** What only the user can do. */
  steps: string[];
  /** By host, the setting that lets its sandbox write the home. ringi never widens a sandbox itself. */
  sandbox: Record<string, string>;
}

type Input = Parts & { dryRun?: boolean };

/** Plain `ringi` survives upgrades, and Codex's trust in a hook is tied to its command. */
export function machineOf(env: Environment): Machine {
  const program = onPath('ringi', env) ? ['ringi'] : [process.execPath, realpathSync(process.argv[1] ?? '')];
  return { userHome: userFolder(env), env, program };
}

export const NOT_ON_PATH = 'Put `ringi` on the PATH, as the README shows, then run `ringi skill install` again.';

const actionOf = ({ before, after }: Edit): SetUpResult['changes'][number]['action'] =>
  before === undefined ? 'create' : after === undefined ? 'delete' : 'edit';

function carryOut({ hosts, edits, apply }: Plan, { dryRun = false }: Input): SetUpResult {
  if (!dryRun) apply();
  return {
    dryRun,
    hosts: hosts.map(({ name }) => name),
    changes: edits
      .filter(({ before, after }) => before !== after)
      .map((edit) => ({ path: edit.path, action: actionOf(edit), what: edit.changed })),
    kept: edits.filter(({ foreign }) => foreign.length > 0).map(({ path, foreign }) => ({ path, what: foreign })),
    steps: [],
    sandbox: {},
  };
}

export function install({ app, terminal: { env } }: Context, input: Input): SetUpResult {
  const plan = planInstall(machineOf(env), input);
  const result = carryOut(plan, input);
  const has = (id: string): boolean => plan.hosts.some((host) => host.id === id);
  const steps = [
    !onPath('ringi', env) && `The skill tells agents to run \`ringi\`, which their shell cannot find. ${NOT_ON_PATH}`,
    plan.hosts.length === 0 &&
      (input.hooks || input.mcp) &&
      'No agent host was found. Start yours once, then run this again.',
    input.hooks && has('codex') && 'In Codex, open /hooks and trust the ringi hooks; until then it skips them.',
    input.hooks &&
      has('opencode') &&
      'OpenCode has no command hooks: tell its chats to check their inbox, or use `ringi watch`.',
    !input.hooks && !input.mcp && 'To have chats notice their mail by themselves: ringi skill install --hooks --mcp',
    result.changes.length > 0 && 'Restart open chats, so that they load this.',
  ];
  const sandbox = Object.entries(sandboxSettings(app.home.path)).filter(([host]) =>
    plan.hosts.some(({ name }) => host.startsWith(name)),
  );
  return { ...result, steps: steps.filter((step) => typeof step === 'string'), sandbox: Object.fromEntries(sandbox) };
}

export const uninstall = ({ terminal: { env } }: Context, input: Input): SetUpResult =>
  carryOut(planUninstall(machineOf(env), input), input);
