import type { Persona } from '@ringi/app/minds';
import { RingiError } from '@ringi/core';
import { cut, oneLine, quoted } from '@ringi/core/internals';
import * as v from 'valibot';
import type { Agent } from '../turns/agent.ts';
import type { Spend } from '../turns/spend.ts';
import { runTurn, type TurnOptions } from '../turns/turn.ts';
import { trailingObject } from './directive.ts';

export const PERSONA_CHARS = { role: 500, voice: 500, character: 7000 } as const;
/** No room's ledger bounds this turn, so it has bounds of its own. */
const BOUNDS = { seconds: 300, maxMicroUsd: 2_000_000 };

const part = (length: number) =>
  v.pipe(
    v.string(),
    v.trim(),
    v.nonEmpty(),
    v.transform((text) => cut(text, length)),
  );
const PERSONA = v.object({
  role: part(PERSONA_CHARS.role),
  voice: v.fallback(v.optional(part(PERSONA_CHARS.voice)), undefined),
  character: v.fallback(v.optional(part(PERSONA_CHARS.character)), undefined),
});

const promptOf = (name: string, brief: string): string =>
  [
    `Write the persona of ${name}, an agent that will debate, review and plan with other agents. The operator's brief:`,
    quoted(brief),
    'Make it specific enough to disagree with others. End your reply with this JSON object, and nothing after it:',
    `{"role":"<one line>","voice":"<one line on how it speaks>","character":"<in the second person, up to 300 words: what it values, looks for and distrusts>"}`,
  ].join('\n\n');

/** One paid turn, which is not tried again. */
export async function writePersona(
  { name, agent, brief }: { name: string; agent: Agent; brief: string },
  options: Pick<TurnOptions, 'cwd' | 'env' | 'stop'>,
): Promise<{ persona: Persona; spend: Spend }> {
  const variables = { RINGI_SPEAKER: name, RINGI_ROLE: 'genesis' };
  const prompt = promptOf(name, brief);
  const turn = await runTurn(agent, { ...options, prompt, variables, access: 'read', ...BOUNDS });
  const persona = v.safeParse(PERSONA, trailingObject(turn.text)?.value);
  if (turn.outcome === 'ok' && persona.success) return { persona: persona.output, spend: turn.spend };
  const what = { ok: 'gave no persona', failed: 'failed', timeout: 'ran out of time', stopped: 'was stopped' };
  const printed = oneLine(turn.tail.slice(-300), 300);
  throw new RingiError(
    'no-persona',
    `The turn ${what[turn.outcome]}, so no Mind was made.${printed && ` It printed: ${printed}`}`,
    {
      hint: 'Try again, or write the persona yourself with --role, --voice and --character.',
    },
  );
}
