import { type Context, countTasks } from '@ringi/app';
import { conveningOf } from '@ringi/app/lenses';
import {
  type Halt,
  type Member,
  OPERATOR,
  type Profile,
  type Proposal,
  type Room,
  type Task,
  type Usage,
} from '@ringi/core';
import { type Excerpt, excerptOf } from './threads.ts';

const SHOWN = 20;

export interface Overview {
  hub: string;
  room: string;
  /** False on a machine without the hub's root key, where the panel can only read. */
  canAct: boolean;
  sealed: boolean;
  archived: boolean;
  profile: Profile;
  isConversation: boolean;
  halt: Halt | null;
  members: Pick<Member, 'id' | 'state'>[];
  /** The position of the newest message, or -1. */
  latest: number;
  needs: number;
  openTasks: number;
  used: Usage;
}

export interface Needs {
  proposals: { proposal: Proposal; message: Excerpt }[];
  moreProposals: number;
  /** With the message that put each in its state. */
  tasks: { task: Task; message: Excerpt; waiting: boolean }[];
  /** Unread mail that names the operator and is not listed above, oldest first. */
  mail: Excerpt[];
  /** The last message that was looked at for `mail`, and how many more there are past it. */
  mailThrough: string | null;
  moreMail: number;
  /** The operator's own messages that the hub has not taken. */
  outbox: { id: string; subject: string; refused: string | null }[];
}

const asksOperator = ({ decider, stamps }: Proposal): boolean =>
  decider === OPERATOR || stamps[OPERATOR] === 'pending' || stamps[OPERATOR] === 'missing';

export function needs(room: Room): Needs {
  const { waiting } = room.info().profile;
  const asking = room.decisions.proposals().filter(asksOperator);
  const parked = waiting === undefined ? [] : room.tasks.inState(waiting, SHOWN);
  const own = room.tasks.forOperator(SHOWN).filter((task) => !parked.some(({ id }) => id === task.id));
  const tasks = [...parked, ...own].map((task) => ({
    task,
    message: excerptOf(room.messages.get(task.changedBy)),
    waiting: task.state === waiting,
  }));
  const listed = new Set([...asking.map(({ id }) => id), ...tasks.map(({ message }) => message.id)]);
  const inbox = room.me === OPERATOR ? room.inbox.read({ named: true, limit: SHOWN }) : { messages: [], rest: 0 };
  return {
    proposals: asking
      .slice(0, SHOWN)
      .map((proposal) => ({ proposal, message: excerptOf(room.messages.get(proposal.id)) })),
    moreProposals: Math.max(0, asking.length - SHOWN),
    tasks,
    mail: inbox.messages.filter(({ id }) => !listed.has(id)).map(excerptOf),
    mailThrough: inbox.messages.at(-1)?.id ?? null,
    moreMail: inbox.rest,
    outbox: room.outbox
      .list()
      .slice(0, SHOWN)
      .map(({ id, draft, refused }) => ({ id, subject: draft.subject, refused: refused?.message ?? null })),
  };
}

export function overview(room: Room, _input: object, context: Context): Overview {
  const { sealed, archived, profile } = room.info();
  const { proposals, moreProposals, tasks, mail, moreMail, outbox } = needs(room);
  return {
    ...{ hub: context.hubName(), room: room.name, sealed, archived, profile },
    canAct: room.me === OPERATOR,
    isConversation: conveningOf(room) !== undefined,
    halt: room.runs.halted() ?? null,
    members: room.members.list().flatMap(({ id, state }) => (state === 'gone' ? [] : { id, state })),
    latest: room.messages.list({ limit: 1 })[0]?.position ?? -1,
    needs: proposals.length + moreProposals + tasks.length + mail.length + moreMail + outbox.length,
    openTasks: countTasks(room),
    used: room.runs.total(),
  };
}
