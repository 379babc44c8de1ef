import { type Budget, formatBudget, LIMITS, parseBudget, RingiError } from '@ringi/core';
import { toAgentId } from '@ringi/core/internals';
import { collectCriteria } from './criteria.ts';
import type { Speaker } from './speaker.ts';
import { sequential } from './strategies/sequential.ts';
import type { Strategy } from './strategy.ts';

export const DEFAULT_TURNS = 8;
const MAX_TURNS = 50;
const MAX_SPEAKERS = 12;

export interface ConversationRequest {
  subject: string;
  body?: string;
  speakers: readonly Speaker[];
  /** Moderates or manages where the strategy needs that, and writes the synthesis. */
  moderator?: Speaker;
  /** `sequential` unless given. */
  strategy?: Strategy;
  /** Every paid turn, of whatever kind. */
  turns?: number;
  budget?: Budget;
  /** Besides those that the question lists under "Acceptance criteria". */
  criteria?: readonly string[];
  /** False gives the turns that Minds would reflect in to the discussion. */
  reflect?: boolean;
}

/** A speaker as the log knows it. Commands stay out of the log, so nothing that is read from it is ever run. */
export interface Participant {
  name: string;
  host: string;
  mind: boolean;
}

/** What a conversation's first message holds as data. */
export interface Terms {
  strategy: string;
  speakers: Participant[];
  moderator?: Participant;
  turns: number;
  /** The turns that the discussion must leave for the close. */
  kept: { synthesis: number; reflection: number };
  reflect: boolean;
  criteria: string[];
}

export interface Plan extends Terms {
  subject: string;
  body: string;
  summary: string;
  /** The ceiling. Its `runs` are the turns. */
  budget: Budget;
}

function refuse(message: string, hint: string): never {
  throw new RingiError('bad-conversation', message, { kind: 'usage', hint });
}

const participantOf = ({ name, agent, memory }: Speaker): Participant => ({
  name: toAgentId(name),
  host: agent.host,
  mind: memory !== undefined,
});

function checkCast(strategy: Strategy, speakers: readonly Participant[], moderator: Participant | undefined): void {
  if (speakers.length < 2 || speakers.length > MAX_SPEAKERS)
    refuse(`A conversation takes 2 to ${MAX_SPEAKERS} speakers.`, 'Name them like --with claude,codex.');
  const names = [...speakers, ...(moderator ? [moderator] : [])].map(({ name }) => name);
  const twice = names.find((name, index) => names.indexOf(name) < index);
  if (twice)
    refuse(`${twice} is named twice.`, 'For a second voice on one host: ringi mind create <name> --agent <host>');
  if (strategy.moderated && !moderator)
    refuse(`The ${strategy.name} strategy needs a moderator.`, 'Name a Mind or a host with --moderator.');
  if (strategy.synthesis === false && !strategy.moderated && moderator)
    refuse(`The ${strategy.name} strategy has no part for a moderator.`, 'Leave out --moderator.');
  const objection = strategy.objection?.(speakers);
  if (objection) refuse(`The ${strategy.name} strategy cannot start: ${objection}.`, 'Change --with.');
}

function turnsOf({ turns, budget }: ConversationRequest): number {
  const asked = turns ?? Math.min(budget?.runs ?? DEFAULT_TURNS, MAX_TURNS);
  if (!Number.isInteger(asked) || asked < 1 || asked > MAX_TURNS)
    refuse(`A conversation takes 1 to ${MAX_TURNS} turns.`, 'Change --turns.');
  return Math.min(asked, budget?.runs ?? asked);
}

/** Checks a request and shares out its turns. Starts nothing and stores nothing. */
export function planConversation(request: ConversationRequest): Plan {
  const { strategy = sequential, reflect = true } = request;
  const [subject, body] = [request.subject.trim(), request.body?.trim() ?? ''];
  if (!subject && !body) refuse('There is no question.', 'Give it with -m, or with -F <file>.');
  if (Buffer.byteLength(subject + body) > LIMITS.textBytes)
    refuse('The question is over the limit of 64 KiB.', 'Shorten it, and name files for the speakers to read.');
  const speakers = request.speakers.map(participantOf);
  const moderator = request.moderator && participantOf(request.moderator);
  checkCast(strategy, speakers, moderator);

  // When turns are short, hearing everyone comes first, then the synthesis, then reflection.
  const turns = turnsOf(request);
  const synthesis = strategy.synthesis !== false && turns > speakers.length ? 1 : 0;
  const minds = reflect ? [...speakers, moderator].filter((each) => each?.mind).length : 0;
  const round = strategy.round?.(speakers.length) ?? speakers.length;
  return {
    ...{ subject, body, strategy: strategy.name, summary: strategy.summary, speakers, moderator, turns, reflect },
    kept: { synthesis, reflection: turns - synthesis - minds >= round ? minds : 0 },
    criteria: collectCriteria(`${subject}\n${body}`, request.criteria ?? []),
    budget: parseBudget(formatBudget({ ...request.budget, runs: turns })),
  };
}
