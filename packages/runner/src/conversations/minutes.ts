// A conversation as its room's log tells it. The driver keeps no other state, which is why it can resume.
import { conveningOf } from '@ringi/app/lenses';
import { type Grant, type Halt, type Message, RingiError, type Room, type Run } from '@ringi/core';
import * as v from 'valibot';
import { toDirective } from './directive.ts';
import type { Terms } from './plan.ts';
import { type Assignment, CLOSING_ROLES, FLOOR_ROLES, type Role, type Turn } from './strategy.ts';

export const TURN_INTENT = 'turn';
export const CLOSE_INTENT = 'close';
export const GRANT_SUBJECT = "The conversation's budget";

const PARTICIPANT = v.object({ name: v.string(), host: v.string(), mind: v.boolean() });
const CONVENING = v.object({
  strategy: v.string(),
  speakers: v.pipe(v.array(PARTICIPANT), v.nonEmpty()),
  moderator: v.optional(PARTICIPANT),
  turns: v.number(),
  kept: v.object({ synthesis: v.number(), reflection: v.number() }),
  reflect: v.boolean(),
  criteria: v.array(v.string()),
  grant: v.string(),
});

/** What a turn's message holds as data. */
export interface TurnData {
  run: string;
  role: Role;
  outcome: 'ok' | 'empty' | 'failed' | 'timeout';
  /** The position of the newest message when its prompt was written. */
  seen: number;
  direction?: string;
  sees?: number[];
  /** The number of the turn that this one tries again. */
  retries?: number;
  directive?: unknown;
  /** What the driver has to say about it. */
  remark?: string;
}

const TURN_DATA: v.GenericSchema<TurnData> = v.object({
  run: v.string(),
  role: v.picklist([...FLOOR_ROLES, ...CLOSING_ROLES]),
  outcome: v.picklist(['ok', 'empty', 'failed', 'timeout']),
  seen: v.number(),
  direction: v.optional(v.string()),
  sees: v.optional(v.array(v.number())),
  retries: v.optional(v.number()),
  directive: v.optional(v.unknown()),
  remark: v.optional(v.string()),
});

export type TakenTurn = Turn & Omit<TurnData, 'directive'> & { message: Message };

export interface Minutes {
  question: Message;
  terms: Terms;
  /** The one that it spends now. */
  grant: Grant;
  /** Those that ran out before it. */
  earlierGrants: Grant[];
  halt: Halt | undefined;
  /** Every reservation, finished or not. A turn's number is its place here. */
  runs: Run[];
  turns: TakenTurn[];
  /** Everything said that is not a turn, such as the operator's interjections. */
  asides: Message[];
  tasks: Assignment[];
  /** Why the discussion closed, once it has. */
  closed: string | undefined;
  /** The position of the newest message. */
  position: number;
}

export function termsOf(room: Room): { question: Message; terms: Terms & { grant: string } } | undefined {
  const question = conveningOf(room);
  const terms = v.safeParse(CONVENING, question?.data);
  // A crash can leave a question without its grant. That room never became a conversation.
  const granted = terms.success && room.decisions.grants().some(({ id }) => id === terms.output.grant);
  return question && granted ? { question, terms: terms.output } : undefined;
}

/**
 * A speaker's command can send messages in its seat, so one could pose as a turn. The driver posts after the command
 * has ended and before that seat's next run, so only the last such message counts.
 */
function turnsIn(messages: readonly Message[], runs: readonly Run[]): TakenTurn[] {
  const turns = new Map<number, TakenTurn>();
  for (const message of messages) {
    const data = message.intent === TURN_INTENT ? v.safeParse(TURN_DATA, message.data) : undefined;
    const index = runs.findLastIndex((run) => run.seat === message.from && run.position < message.position);
    if (!data?.success || runs[index]?.id !== data.output.run) continue;
    const said = { text: message.body, directive: toDirective(data.output.directive) };
    turns.set(index, { ...data.output, ...said, number: index + 1, speaker: message.from, message });
  }
  return [...turns.values()].sort((a, b) => a.number - b.number);
}

function tasksIn(room: Room, { speakers }: Terms): Assignment[] {
  const { done } = room.info().profile;
  return room.tasks.list({ all: true }).flatMap(({ id, assignees, final, state }) => {
    const assignee = assignees.find((name) => speakers.some((speaker) => speaker.name === name));
    const { subject, body } = room.messages.get(id);
    const text = [subject, body].filter(Boolean).join('\n\n');
    return assignee ? { id, text, assignee, state: !final ? 'pending' : done.includes(state) ? 'done' : 'failed' } : [];
  });
}

/** Only the operator makes a grant that is its own proposal. */
const isFurtherGrant = ({ id, proposal, subject }: Grant): boolean => id === proposal && subject === GRANT_SUBJECT;

export function minutesOf(room: Room): Minutes {
  return room.view(() => {
    const opening = termsOf(room);
    if (!opening) {
      throw new RingiError('not-a-conversation', `The room ${room.name} is not a conversation.`, {
        hint: 'See `ringi convene list`.',
      });
    }
    const { question, terms } = opening;
    const messages = room.messages.list({ after: question.position, limit: 0 });
    const grants = room.decisions.grants().filter((each) => each.id === terms.grant || isFurtherGrant(each));
    const grant = grants.at(-1) as Grant;
    const runs = room.runs.list({ limit: 0 }).filter((run) => grants.some(({ id }) => id === run.grant));
    const turns = turnsIn(messages, runs);
    const isClose = ({ trust, intent }: Message): boolean => trust === 'operator' && intent === CLOSE_INTENT;
    const isAside = (message: Message): boolean =>
      message.kind !== 'decision' && message.intent !== TURN_INTENT && !isClose(message);
    // A new budget opens the discussion again.
    const close = messages.slice(messages.findIndex(({ id }) => id === grant.id)).find(isClose);
    return {
      ...{ question, terms, runs, turns, grant },
      earlierGrants: grants.slice(0, -1),
      halt: room.runs.halted(),
      asides: messages.filter(isAside),
      tasks: tasksIn(room, terms),
      closed: close && (close.body || close.subject),
      position: messages.at(-1)?.position ?? question.position,
    };
  });
}
