// What the driver does next: the strategy's step, within what every conversation owes its operator. Pure.
import { RingiError } from '@ringi/core';
import { cut } from '@ringi/core/internals';
import { allowanceOf, covers } from './allowance.ts';
import type { Minutes, TakenTurn } from './minutes.ts';
import { type Cue, FLOOR_ROLES, type Role, type Situation, type Step, type Strategy } from './strategy.ts';

const MAX_RETRIES = 3;
const MAX_TASKS = 500;
const DIRECTION_CHARS = 1000;

/** A cue as the driver gives it. */
export type Call = Omit<Cue, 'role'> & { role: Role; retries?: number };

export type Move = Exclude<Step, { action: 'speak' }> | { action: 'speak'; calls: Call[] } | { action: 'end' };

const onFloor = ({ role }: TakenTurn): boolean => FLOOR_ROLES.some((each) => each === role);
const latestOf = ({ turns }: Minutes, name: string): TakenTurn | undefined =>
  turns.findLast(({ speaker }) => speaker === name);

const neverAnswered = (minutes: Minutes, name: string): boolean =>
  latestOf(minutes, name) !== undefined &&
  !minutes.turns.some((turn) => turn.speaker === name && turn.outcome === 'ok');

function situationOf({ terms, turns, tasks }: Minutes, turnsLeft: number): Situation {
  const stands = (turn: TakenTurn): boolean => onFloor(turn) && !turns.some(({ retries }) => retries === turn.number);
  return {
    roster: terms.speakers.map(({ name }) => name),
    moderator: terms.moderator?.name,
    transcript: turns.filter(stands).map(({ number, speaker, role, text, directive }) => ({
      ...{ number, speaker, role, text, directive },
    })),
    tasks,
    turnsLeft,
  };
}

/** A turn that ran out of time would only do so again, and a failed task is the manager's to plan anew. */
function retry(minutes: Minutes): Call | undefined {
  const { turns } = minutes;
  if (turns.filter(({ retries }) => retries !== undefined).length >= MAX_RETRIES) return undefined;
  const failed = turns.find(
    (turn) =>
      (turn.outcome === 'empty' || turn.outcome === 'failed') &&
      turn.role !== 'work' &&
      turn.retries === undefined &&
      turn === latestOf(minutes, turn.speaker),
  );
  if (!failed) return undefined;
  const { speaker, role, direction, sees, number } = failed;
  return { speaker, role, direction, sees, retries: number };
}

/** The operator gives a speaker the floor by writing to that speaker alone. */
function nomination(minutes: Minutes): Call | undefined {
  const named = minutes.asides.find(
    ({ trust, to: [name = '', ...others], position }) =>
      trust === 'operator' &&
      others.length === 0 &&
      minutes.terms.speakers.some((speaker) => speaker.name === name) &&
      (latestOf(minutes, name)?.seen ?? -1) < position,
  );
  const [speaker] = named?.to ?? [];
  if (!speaker) return undefined;
  const task = minutes.tasks.find(({ id, state }) => id === named?.id && state === 'pending');
  return task ? { speaker, role: 'work', task: task.id } : { speaker, role: 'speak' };
}

/** A library user's strategy can be wrong in ways that would otherwise never end. */
function checked(step: Step, strategy: Strategy, { roster, moderator, tasks }: Situation): Step {
  if (step.action === 'close') return step;
  const fail = (problem: string): never => {
    throw new RingiError('bad-step', `The strategy ${strategy.name} ${problem}.`, { hint: 'Mend it, then resume.' });
  };
  const names = step.action === 'speak' ? step.cues.map((cue) => cue.speaker) : step.tasks.map((task) => task.assignee);
  const isSeated = (name: string): boolean => roster.includes(name) || name === moderator;
  const stranger = names.find((name) => !(step.action === 'speak' ? isSeated(name) : roster.includes(name)));
  if (names.length === 0) fail('gave an empty step');
  if (stranger !== undefined) fail(`named ${JSON.stringify(stranger)}, who is not a speaker`);
  if (step.action === 'speak' && new Set(names).size < names.length) fail('cued one speaker twice in one step');
  if (step.action === 'speak' && !step.cues.every(({ role = 'speak' }) => FLOOR_ROLES.includes(role)))
    fail(`gave a role other than ${FLOOR_ROLES.join(', ')}`);
  if (step.action === 'assign' && !isSeated(step.by)) fail(`let ${JSON.stringify(step.by)} assign, who is not here`);
  if (step.action === 'assign' && tasks.length + names.length > MAX_TASKS) fail(`opened over ${MAX_TASKS} tasks`);
  return step;
}

function discussion(minutes: Minutes, strategy: Strategy): Move {
  const allowance = allowanceOf(minutes);
  const situation = situationOf(minutes, allowance.turns);
  const step = checked(strategy.next(situation), strategy, situation);
  if (step.action === 'assign') return step;
  const first = allowance.turns > 0 ? (retry(minutes) ?? nomination(minutes)) : undefined;
  if (first) return { action: 'speak', calls: [first] };
  if (situation.roster.every((name) => neverAnswered(minutes, name)))
    return { action: 'close', reason: 'no speaker gave an answer' };
  if (step.action === 'close') return step;
  if (allowance.turns === 0)
    return {
      action: 'close',
      reason: allowance.limit === 'turns' ? 'its turns are used' : 'its budget is nearly spent',
    };
  return {
    action: 'speak',
    calls: step.cues.slice(0, allowance.turns).map((cue) => ({
      ...cue,
      role: cue.role ?? 'speak',
      direction: cue.direction && cut(cue.direction, DIRECTION_CHARS),
    })),
  };
}

/** The moderator, else the last to speak whom the budget covers; but not one whose last turn failed, given a choice. */
function synthesis(minutes: Minutes, strategy: Strategy): Call[] {
  const { terms, turns } = minutes;
  const tries = turns.filter(({ role }) => role === 'synthesize');
  const spoken = turns.filter((turn) => onFloor(turn) && turn.text && turn.speaker !== terms.moderator?.name);
  const last = spoken.at(-1);
  if (strategy.synthesis === false || !last || tries.length > 1 || tries[0]?.outcome === 'ok') return [];
  const candidates = [terms.moderator?.name ?? last.speaker, ...spoken.map(({ speaker }) => speaker).reverse()];
  const covered = candidates.filter((name) => covers(minutes, [name]));
  const speaker = covered.find((name) => (latestOf(minutes, name)?.outcome ?? 'ok') === 'ok') ?? covered[0];
  return speaker ? [{ speaker, role: 'synthesize', retries: tries[0]?.number }] : [];
}

function reflections(minutes: Minutes): Call[] {
  const { terms, turns } = minutes;
  const isDue = (name: string): boolean => {
    const own = turns.filter(({ speaker }) => speaker === name);
    return own.some(({ outcome }) => outcome === 'ok') && own.every(({ role }) => role !== 'reflect');
  };
  const minds = [...terms.speakers, terms.moderator].flatMap((each) => (each?.mind ? each.name : []));
  const covered: string[] = [];
  for (const name of terms.reflect ? minds.filter(isDue) : [])
    if (covers(minutes, [...covered, name])) covered.push(name);
  return covered.map((speaker) => ({ speaker, role: 'reflect' }));
}

export function nextMove(minutes: Minutes, strategy: Strategy): Move {
  if (minutes.closed === undefined) return discussion(minutes, strategy);
  const closing = synthesis(minutes, strategy);
  const left = minutes.terms.turns - minutes.runs.length;
  const calls = (closing.length > 0 ? closing : reflections(minutes)).slice(0, left);
  return calls.length > 0 ? { action: 'speak', calls } : { action: 'end' };
}
