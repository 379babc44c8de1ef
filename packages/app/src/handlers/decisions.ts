import {
  type Authority,
  type Grant,
  type Halt,
  OPERATOR,
  type Proposal,
  parseBudget,
  type Reasoning,
  type Room,
  type Sent,
  type StampVerdict,
  type Task,
  type Verdict,
} from '@ringi/core';
import { fundableWork } from '../funding.ts';
import type { Context } from '../operations/context.ts';
import type { REASONING_FIELDS } from '../operations/decisions.ts';
import type { Input } from '../operations/operation.ts';
import { parseDuration } from '../typed.ts';
import { noteUnheard } from './listening.ts';
import { byPosition, type PageInput, pageOf } from './paging.ts';
import { filesOf } from './sending.ts';

type ReasoningInput = Input<typeof REASONING_FIELDS>;
type VerdictInput = ReasoningInput & { proposal: string; verdict: string };

/** `grant` is there when a budget was approved, and for the operator `held`: what `grant attach` could start with it. */
export type Decided = Sent & { grant?: Grant; held?: Pick<Task, 'id' | 'subject'>[] };

/** An agent's proposal is taken to be for its own work. */
function granted(room: Room, sent: Sent, proposer: string): Decided {
  const grant = room.decisions.grant(sent.id);
  if (room.me !== OPERATOR) return { ...sent, grant };
  const held = fundableWork(room)
    .filter(({ task, held }) => held && (proposer === OPERATOR || task.assignees.includes(proposer)))
    .map(({ task: { id, subject } }) => ({ id, subject }));
  return { ...sent, grant, held };
}

async function reasoningOf(context: Context, input: ReasoningInput): Promise<Reasoning> {
  return { subject: input.subject ?? '', body: input.body, key: input.key, files: await filesOf(context, input) };
}

export async function propose(
  context: Context,
  input: ReasoningInput & { decider: string; reviewers?: string[]; due?: string; supersedes?: string; budget?: string },
): Promise<Sent> {
  const { decider, reviewers, supersedes } = input;
  const budget = input.budget === undefined ? undefined : parseBudget(input.budget);
  const dueIn = input.due === undefined ? undefined : parseDuration(input.due, '--due');
  const room = await context.roomToWrite();
  const sent = await room.decisions.propose({
    ...(await reasoningOf(context, input)),
    decider,
    reviewers,
    supersedes,
    budget,
    dueIn,
  });
  noteUnheard(context, room, sent);
  return sent;
}

export async function stamp(context: Context, input: VerdictInput): Promise<Sent> {
  const room = await context.roomToWrite();
  return room.decisions.stamp(input.proposal, input.verdict as StampVerdict, await reasoningOf(context, input));
}

export async function decide(context: Context, input: VerdictInput): Promise<Decided> {
  const room = await context.roomToWrite();
  const sent = await room.decisions.decide(input.proposal, input.verdict as Verdict, await reasoningOf(context, input));
  const { grant, proposer } = room.decisions.proposal(input.proposal);
  return grant === sent.id ? granted(room, sent, proposer) : sent;
}

export async function createGrant(context: Context, input: ReasoningInput & { budget: string }): Promise<Decided> {
  const budget = parseBudget(input.budget);
  const room = await context.roomToWrite();
  const sent = await room.decisions.createGrant({ ...(await reasoningOf(context, input)), budget });
  return granted(room, sent, room.me);
}

export async function proposals(
  context: Context,
  { limit, ...query }: PageInput & { all?: boolean },
): Promise<{ proposals: Proposal[]; next?: number }> {
  const { decisions } = await context.room();
  const [proposals, next] = pageOf(limit, (limit) => decisions.proposals({ ...query, limit }), byPosition);
  return { proposals, next };
}

export interface GrantsResult {
  grants: Grant[];
  next?: number;
  halt: Halt | null;
}

export async function grants(context: Context, { limit, after }: PageInput): Promise<GrantsResult> {
  const room = await context.room();
  const [grants, next] = pageOf(limit, (limit) => room.decisions.grants({ after, limit }), byPosition);
  return { grants, next, halt: room.runs.halted() ?? null };
}

export async function rebaseContract(
  context: Context,
  { name }: { name: string },
): Promise<{ room: string; authority: Authority }> {
  const hub = await context.hub();
  const authority = await hub.rebaseContract(name);
  return { room: (await hub.findRoom(name)).name, authority };
}
