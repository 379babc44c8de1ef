import { type Context, readUserText, usageError } from '@ringi/app';
import { type JournalEntry, type Mind, Minds, type Persona } from '@ringi/app/minds';
import { RingiError } from '@ringi/core';
import { toAgentId } from '@ringi/core/internals';
import { type Agent, type AgentFlags, parseAgent, requireInstalled } from '../../turns/agent.ts';
import type { Spend } from '../../turns/spend.ts';
import { mindLock } from '../casting.ts';
import { PERSONA_CHARS, writePersona } from '../genesis.ts';

const BRIEF_BYTES = 16 * 1024;

export interface MindResult {
  mind: Mind & { agent: Agent; memory: string; journal: JournalEntry[] };
  /** What writing its persona cost. */
  spend?: Spend;
}

export interface MindsResult {
  minds: { name: string; host: string; role: string | null; reflections: number }[];
}

type CreateInput = AgentFlags & Persona & { name: string; fromBrief?: string };

function typedPersona(input: Persona): Persona {
  const parts = (Object.keys(PERSONA_CHARS) as (keyof Persona)[]).flatMap((part) => {
    const text = input[part]?.trim() ?? '';
    if (text.length > PERSONA_CHARS[part])
      throw usageError(`--${part} is over the limit of ${PERSONA_CHARS[part]} characters.`, 'Shorten it.');
    return text ? [[part, text]] : [];
  });
  return Object.fromEntries(parts);
}

async function readBrief({ terminal }: Context, file: string, agent: Agent): Promise<string> {
  const brief = (await readUserText(terminal, file, BRIEF_BYTES)).trim();
  if (!brief) throw usageError('The brief is empty.', 'Say in a few lines who the Mind should be.');
  requireInstalled(agent, terminal.env);
  return brief;
}

export function show({ app }: Context, { name }: { name: string }): MindResult {
  const minds = new Minds(app.home);
  const mind = minds.get(name) as Mind & { agent: Agent };
  return { mind: { ...mind, memory: minds.memory(name), journal: minds.journal(name) } };
}

export async function create(context: Context, input: CreateInput): Promise<MindResult> {
  const { home } = context.app;
  const [minds, name, typed] = [new Minds(home), toAgentId(input.name), typedPersona(input)];
  const [stray] = input.args ?? [];
  if (stray?.startsWith('-') === false)
    throw usageError(
      `mind create does not expect ${JSON.stringify(stray.slice(0, 40))}.`,
      "Put text in quotes, and the host's own options after --.",
    );
  const agent = parseAgent(input);
  const brief = input.fromBrief === undefined ? undefined : await readBrief(context, input.fromBrief, agent);
  const release = await mindLock(home, name).take();
  try {
    if (!release || minds.names().includes(name)) {
      throw new RingiError('mind-exists', `There is already a Mind ${name}.`, {
        hint: `Choose another name, or first: ringi mind retire ${name}`,
      });
    }
    const { cwd, env } = context.terminal;
    const written =
      brief === undefined
        ? undefined
        : await writePersona({ name, agent, brief }, { cwd, env, stop: context.caller.stop });
    minds.save({ name, created: new Date().toISOString(), ...written?.persona, ...typed, agent });
    return { ...show(context, { name }), spend: written?.spend };
  } finally {
    release?.();
  }
}

export function list({ app }: Context): MindsResult {
  const minds = new Minds(app.home);
  return {
    minds: minds.names().map((name) => {
      const { agent, role = null } = minds.get(name);
      return { name, host: agent.host, role, reflections: minds.journal(name).length };
    }),
  };
}

export const retire = ({ app }: Context, { name }: { name: string }): { name: string; kept: string } => ({
  name: toAgentId(name),
  kept: new Minds(app.home).retire(name),
});
