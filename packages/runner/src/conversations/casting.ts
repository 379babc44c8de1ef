// From the names that an operator types to speakers, by way of the home's Minds.
import type { Home } from '@ringi/app';
import { type Mind, Minds } from '@ringi/app/minds';
import { RingiError } from '@ringi/core';
import { toAgentId } from '@ringi/core/internals';
import * as v from 'valibot';
import { parseAgent } from '../turns/agent.ts';
import { HOSTS } from '../turns/presets.ts';
import { Lock } from './locks.ts';
import type { Participant } from './plan.ts';
import type { Speaker } from './speaker.ts';

const PRICE = v.optional(v.object({ in: v.number(), out: v.number(), cached: v.optional(v.number()) }));
const AGENT = v.variant('host', [
  v.object({ host: v.picklist(HOSTS), args: v.array(v.string()), price: PRICE }),
  v.object({ host: v.literal('exec'), command: v.string(), metered: v.boolean(), price: PRICE }),
]);

export const mindLock = (home: Home, name: string): Lock => new Lock(home, `mind-${name}`);

function speakerOf(home: Home, { name, agent, role, voice, character, created }: Mind): Speaker {
  const minds = new Minds(home);
  if (!v.is(AGENT, agent)) {
    throw new RingiError('damaged-file', `The "agent" in the mind.json of ${name} is damaged.`, {
      hint: `Mend it, or run \`ringi mind retire ${name}\` and create it again.`,
    });
  }
  return {
    ...{ name, agent, persona: { role, voice, character } },
    memory: {
      read: () => minds.memory(name),
      hold: (stop) => mindLock(home, name).wait(stop),
      replace(text, entry): void {
        if (minds.find(name)?.created !== created) throw new RingiError('no-mind', `${name} has been retired.`);
        minds.remember(name, text, entry);
      },
    },
  };
}

/** A Mind of that name, else the host. */
export function speakerNamed(home: Home, typed: string): Speaker {
  const [minds, name] = [new Minds(home), toAgentId(typed)];
  const mind = minds.find(name);
  if (mind) return speakerOf(home, mind);
  if (HOSTS.some((host) => host === name)) return { name, agent: parseAgent({ agent: name }) };
  throw new RingiError('no-mind', `${name} is neither a Mind nor a host.`, {
    hint: `Choose from ${[...new Set([...minds.names(), ...HOSTS])].join(', ')}; or see \`ringi help mind create\`.`,
  });
}

/** A bare host can both speak and moderate, in two seats. */
export function moderatorNamed(home: Home, typed: string, speakers: readonly Speaker[]): Speaker {
  const moderator = speakerNamed(home, typed);
  const speaksToo = !moderator.memory && speakers.some(({ name }) => name === moderator.name);
  return speaksToo ? { ...moderator, name: `${moderator.name}-moderator` } : moderator;
}

export const speakerFor = (home: Home, { name, host, mind }: Participant): Speaker =>
  mind ? speakerOf(home, new Minds(home).get(name)) : { name, agent: parseAgent({ agent: host }) };
