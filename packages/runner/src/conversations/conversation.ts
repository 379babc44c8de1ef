import { listLenses } from '@ringi/app/lenses';
import type { Budget, Room, Usage } from '@ringi/core';
import { oneLine } from '@ringi/core/internals';
import { type Minutes, minutesOf, type TakenTurn, type TurnData } from './minutes.ts';
import type { Participant } from './plan.ts';
import { review } from './strategies/review.ts';
import type { Role } from './strategy.ts';

export interface TurnSummary extends Pick<TurnData, 'outcome'> {
  number: number;
  /** Its message. */
  id: string;
  speaker: string;
  role: Role;
  text: string;
  /** One line on its directive, or on why it failed. */
  note: string;
  time: string;
}

export interface Conclusion {
  by: string;
  text: string;
  /** False when its author gave no list of dissent, which is not the same as an empty one. */
  dissentRecorded: boolean;
  dissent: { by: string; point: string }[];
  /** `met` is null for a criterion that its author did not judge. */
  criteria: { text: string; met: boolean | null; note?: string }[];
}

export interface Conversation {
  room: string;
  subject: string;
  question: string;
  started: string;
  strategy: string;
  speakers: Participant[];
  moderator?: Participant;
  state: 'open' | 'halted' | 'ended';
  reason?: string;
  turns: { used: number; total: number };
  budget: Budget;
  used: Usage;
  /** Whose runs are open. */
  speaking: string[];
  transcript: TurnSummary[];
  /** What the operator said along the way, each after the turn of that number. */
  interjections: { id: string; after: number; to: string[]; text: string }[];
  conclusion?: Conclusion;
  /** It ended for want of budget before it had a conclusion. Resuming it with a new budget gets one. */
  underfunded: boolean;
  exhibits: { id: string; title: string }[];
}

function gistOf({ directive, role }: TakenTurn): string | undefined {
  if (directive?.action === 'next')
    return [`names ${directive.speaker}`, directive.direction].filter(Boolean).join(': ');
  if (directive?.action === 'plan')
    return `plans ${directive.tasks.map(({ text }) => oneLine(text, 60)).join('; ') || 'nothing'}`;
  if (directive?.action === 'end') return role === 'moderate' || role === 'manage' ? 'moves to close' : 'votes to end';
  return undefined;
}

function summaryOf(turn: TakenTurn): TurnSummary {
  const { number, speaker, role, outcome, text, remark, message } = turn;
  const note = oneLine([gistOf(turn), remark].filter(Boolean).join('; '), 400);
  return { number, id: message.id, speaker, role, outcome, text, note, time: message.time };
}

function conclusionOf({ turns, terms }: Minutes): Conclusion | undefined {
  const turn = turns.findLast(({ role, outcome }) => outcome === 'ok' && (role === 'synthesize' || role === 'review'));
  if (!turn) return undefined;
  const said = turn.directive?.action === 'conclude' ? turn.directive : undefined;
  return {
    by: turn.speaker,
    text: turn.text,
    dissentRecorded: said?.dissent !== undefined,
    dissent: said?.dissent ?? [],
    criteria: terms.criteria.map((text, index) => {
      const finding = said?.criteria?.find(({ number }) => number === index + 1);
      return { text, met: finding?.met ?? null, note: finding?.note };
    }),
  };
}

/** A further budget comes on top of what the earlier ones paid. */
function accountOf({ grant, earlierGrants }: Minutes): Pick<Conversation, 'budget' | 'used'> {
  const [budget, used] = [{ ...grant.budget }, { ...grant.used }];
  const plus = (a: number, b: number): number => Math.round((a + b) * 1e6) / 1e6;
  for (const { used: before } of earlierGrants) {
    for (const meter of ['runs', 'seconds', 'tokens', 'usd'] as const) {
      used[meter] = plus(used[meter], before[meter]);
      if (meter !== 'seconds' && budget[meter] !== undefined) budget[meter] = plus(budget[meter], before[meter]);
    }
  }
  return { budget, used };
}

function lackedBudget(minutes: Minutes): boolean {
  const { terms, runs, turns, closed } = minutes;
  const owed = terms.kept.synthesis > 0 || terms.strategy === review.name;
  const untried =
    turns.some(({ text }) => text) && !turns.some(({ role }) => role === 'synthesize' || role === 'review');
  return closed !== undefined && owed && untried && runs.length < terms.turns;
}

export function conversationOf(room: Room, minutes: Minutes = minutesOf(room)): Conversation {
  const { question, terms, grant, halt, runs, turns, asides, closed } = minutes;
  const { strategy, speakers, moderator } = terms;
  const state = grant.revoked ? 'ended' : halt ? 'halted' : 'open';
  return {
    ...{ room: room.name, subject: question.subject, question: question.body, started: question.time },
    ...{ strategy, speakers, moderator, state },
    reason:
      state === 'halted'
        ? halt?.reason || undefined
        : (closed ?? (grant.revoked ? 'its grant was revoked' : undefined)),
    turns: { used: runs.length, total: terms.turns },
    ...accountOf(minutes),
    speaking: runs.filter(({ outcome }) => outcome === 'running').map(({ seat }) => seat),
    transcript: turns.map(summaryOf),
    interjections: asides
      .filter(({ trust }) => trust === 'operator')
      .map(({ id, position, to, subject, body }) => ({
        ...{ id, to, after: runs.filter((run) => run.position < position).length },
        text: [subject, body].filter(Boolean).join('\n\n'),
      })),
    conclusion: conclusionOf(minutes),
    underfunded: state === 'ended' && lackedBudget(minutes),
    exhibits: listLenses(room).map(({ id, title }) => ({ id, title })),
  };
}
