import { hash } from 'node:crypto';
import { type Context, type Input, usageError } from '@ringi/app';
import { type Budget, isRingiError, parseBudget, type RingiError } from '@ringi/core';
import { reworded, toName } from '@ringi/core/internals';
import { moderatorNamed, speakerFor, speakerNamed } from '../casting.ts';
import type { Conversation } from '../conversation.ts';
import { type Cast, castOf, openConversation, requireReady } from '../driver.ts';
import { GRANT_SUBJECT, minutesOf } from '../minutes.ts';
import type { CONVENE_FIELDS } from '../operations.ts';
import { type ConversationRequest, DEFAULT_TURNS, type Plan, planConversation } from '../plan.ts';
import { strategyNamed } from '../strategies/index.ts';
import { conversationRoom, standingOf } from './following.ts';
import { type Held, hold, type Running, requireEnded } from './holding.ts';

export interface DryRun {
  dryRun: true;
  plan: Plan;
  /** Why it could not start as things are. */
  obstacles: string[];
  /** A server starts only the plan that its client has seen. */
  confirm?: string;
}

/** The turns are a total already, so a budget may limit only the single turn. */
const budgetOf = (typed: string, turns: number | undefined): Budget =>
  parseBudget(/\bruns\s*=|^[\s,]*$/i.test(typed) ? typed : `runs=${turns || DEFAULT_TURNS},${typed}`);

function requestOf({ app: { home } }: Context, input: Input<typeof CONVENE_FIELDS>): ConversationRequest {
  const speakers = input.with.map((name) => speakerNamed(home, name));
  return {
    ...{ subject: input.subject, body: input.body, speakers, turns: input.turns },
    ...{ criteria: input.criterion, reflect: !input.noReflect },
    moderator: input.moderator === undefined ? undefined : moderatorNamed(home, input.moderator, speakers),
    strategy: input.strategy === undefined ? undefined : strategyNamed(input.strategy),
    budget: input.budget === undefined ? undefined : budgetOf(input.budget, input.turns),
  };
}

function obstaclesOf({ caller }: Context, cast: Cast, budget: Budget): RingiError[] {
  return castOf(cast).flatMap((speaker) => {
    try {
      requireReady(speaker, budget, caller.terminal?.env);
      return [];
    } catch (error) {
      if (!isRingiError(error)) throw error;
      const hint = `${error.hint} Such options belong to \`ringi mind create\`.`;
      return reworded(error, { message: `${speaker.name} cannot speak. ${error.message}`, hint });
    }
  });
}

export async function start(
  bin: string,
  context: Context,
  input: Input<typeof CONVENE_FIELDS>,
): Promise<DryRun | Held> {
  const request = requestOf(context, input);
  const plan = planConversation(request);
  const name = input.name === undefined ? undefined : toName(input.name, 'room name');
  const obstacles = obstaclesOf(context, request, plan.budget);
  const confirm = context.caller.terminal ? undefined : hash('sha256', JSON.stringify(plan)).slice(0, 12);
  if (!input.yes)
    return { dryRun: true, plan, obstacles: obstacles.map(({ message, hint }) => `${message} ${hint}`), confirm };
  if (input.confirm !== confirm) {
    throw usageError(
      'A conversation starts only after a dry run of the same plan.',
      'Call it without "yes", show the operator the plan, and then repeat the call with "yes" and its "confirm".',
    );
  }
  if (obstacles[0]) throw obstacles[0];
  return hold(bin, context, request, input, async () => openConversation(await context.hub(), plan, name));
}

/** The turns stay a total, and the limits on a turn's time and on concurrency carry over. */
function furtherBudget({ room, underfunded, turns, budget }: Conversation, typed: string): Budget {
  if (!underfunded)
    throw usageError(`The budget of ${room} did not run out before its conclusion.`, 'Leave out --budget.');
  const runs = turns.total - turns.used;
  return { 'run-seconds': budget['run-seconds'], concurrency: budget.concurrency, ...budgetOf(typed, runs), runs };
}

export async function resume(
  bin: string,
  context: Context,
  input: Running & { room?: string; budget?: string },
): Promise<Held> {
  const room = await conversationRoom(context, input.room);
  const conversation = standingOf(context, room);
  const budget = input.budget === undefined ? undefined : furtherBudget(conversation, input.budget);
  if (conversation.state === 'ended' && !budget) return { conversation };
  if (conversation.state === 'halted') requireEnded(conversation);
  const { home } = context.app;
  const minutes = minutesOf(room);
  const { speakers, moderator } = minutes.terms;
  const cast = {
    speakers: speakers.map((each) => speakerFor(home, each)),
    moderator: moderator && speakerFor(home, moderator),
  };
  const [obstacle] = obstaclesOf(context, cast, budget ?? conversation.budget);
  if (obstacle) throw obstacle;
  return hold(bin, context, cast, input, async () => {
    const key = `convene/after/${minutes.grant.id}`;
    if (budget) await room.decisions.createGrant({ subject: GRANT_SUBJECT, budget, key });
    return room;
  });
}
