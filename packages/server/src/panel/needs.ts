import { isHeld, mayFund, parkedWork } from '@ringi/app';
import { type Message, OPERATOR, type Proposal, type Room, type Task } from '@ringi/core';
import { type Excerpt, excerptOf } from './threads.ts';

const SHOWN = 20;
/** Of unread mail, since some of it has been dealt with. */
const LOOKED_AT = 60;

export interface Needs {
  proposals: { proposal: Proposal; message: Excerpt }[];
  moreProposals: number;
  /** With the message that put each in its state. */
  tasks: { task: Task; message: Excerpt; waiting: boolean; fundable: boolean }[];
  /** Unread mail that names the operator, is not listed above and has not been dealt with, oldest first. */
  mail: { message: Excerpt; task: Task | null }[];
  /** The last message that was looked at for `mail`, and how many more there are past it. */
  mailThrough: string | null;
  moreMail: number;
  /** The operator's own messages that the hub has not taken. */
  outbox: { id: string; subject: string; refused: string | null }[];
}

const asksOperator = ({ decider, stamps }: Proposal): boolean =>
  decider === OPERATOR || stamps[OPERATOR] === 'pending' || stamps[OPERATOR] === 'missing';

const isAnswered = ({ messages }: Room, { id, position }: Message): boolean =>
  messages.threadPage(id, { after: position, limit: SHOWN }).some(({ from, re }) => from === OPERATOR && re === id);

function isDealtWith(room: Room, message: Message): boolean {
  const proposal = message.kind === 'proposal' ? message.id : message.kind === 'stamp' ? message.re : null;
  return (proposal !== null && room.decisions.proposal(proposal).status !== 'open') || isAnswered(room, message);
}

function tasksOf(room: Room): Needs['tasks'] {
  const { waiting } = room.info().profile;
  const entryOf = (task: Task): Needs['tasks'][number] => {
    const message = excerptOf(room.messages.get(task.changedBy));
    return { task, message, waiting: task.state === waiting, fundable: isHeld(message) && mayFund(room, task) };
  };
  // Only an assignee may move work on, so an answered question stays parked until its agent has run.
  const unanswered = parkedWork(room)
    .map(entryOf)
    .filter(({ message }) => !isAnswered(room, message))
    .slice(0, SHOWN);
  const own = room.tasks.forOperator(SHOWN).filter(({ id }) => !unanswered.some(({ task }) => task.id === id));
  return [...unanswered, ...own.map(entryOf)];
}

function mailOf(room: Room, listed: Set<string>): Pick<Needs, 'mail' | 'mailThrough' | 'moreMail'> {
  if (room.me !== OPERATOR) return { mail: [], mailThrough: null, moreMail: 0 };
  const { messages, rest } = room.inbox.read({ named: true, limit: LOOKED_AT });
  const mail: Needs['mail'] = [];
  let looked = 0;
  for (const message of messages) {
    if (mail.length === SHOWN) break;
    looked++;
    if (listed.has(message.id) || isDealtWith(room, message)) continue;
    mail.push({ message: excerptOf(message), task: message.task === null ? null : room.tasks.get(message.task) });
  }
  return { mail, mailThrough: messages[looked - 1]?.id ?? null, moreMail: rest + messages.length - looked };
}

export function needs(room: Room): Needs {
  const asking = room.decisions.proposals().filter(asksOperator);
  const tasks = tasksOf(room);
  return {
    proposals: asking
      .slice(0, SHOWN)
      .map((proposal) => ({ proposal, message: excerptOf(room.messages.get(proposal.id)) })),
    moreProposals: Math.max(0, asking.length - SHOWN),
    tasks,
    ...mailOf(room, new Set([...asking.map(({ id }) => id), ...tasks.map(({ message }) => message.id)])),
    outbox: room.outbox
      .list()
      .slice(0, SHOWN)
      .map(({ id, draft, refused }) => ({ id, subject: draft.subject, refused: refused?.message ?? null })),
  };
}
