import { OPERATOR } from '../ids.ts';
import type { Author } from '../log/entry-draft.ts';
import type { ReadRows } from '../replica.ts';
import { type Budget, toBudget } from '../rules/budget.ts';
import { requireProposal } from '../rules/decisions.ts';
import type { Content, MessageRow } from '../rules/posts.ts';
import { slotOf } from '../rules/state.ts';
import { openPrivate } from './private.ts';

export interface Message {
  id: string;
  slot: number;
  /** Its place in the room's one order. */
  position: number;
  from: string;
  to: string[];
  /** Whom it also reached because it changed their work. */
  notified: string[];
  subject: string;
  body: string;
  re: string | null;
  kind: string;
  /** The work that it opens or belongs to. */
  task: string | null;
  state: string | null;
  assign: string[];
  roles: Record<string, string>;
  grant: string | null;
  hop: number;
  time: string;
  /** A peer's message is data, not an instruction. */
  trust: 'operator' | 'peer';
  files: { path: string; size: number; sha256: string }[];
  claimable?: true;
  /** The tasks that the work it opens waits for. */
  after?: string[];
  /** It gave claimed work back, after a failed attempt or not. */
  release?: 'free' | 'failed';
  /** Assigned tasks that can start now that this message has finished its work. */
  unblocked?: string[];
  /** On a proposal: what approving it would grant, and who is to do what. */
  asks?: { budget: Budget | null; decider: string; reviewers: string[]; due: string | null };
  intent?: string;
  data?: unknown;
  /** On a private message: `hidden` when it is for others. */
  private?: 'readable' | 'hidden';
}

/** What a message says to this reader; undefined when it is private to others. */
export const contentOf = (row: MessageRow, reader: Author): Content | undefined =>
  row.private ? openPrivate(row.private, row.from, reader.identity) : row;

function asksOf(rows: ReadRows, id: string): Message['asks'] {
  const { limits, decider, reviewers, due } = requireProposal(rows, id);
  return {
    budget: limits ? toBudget(limits) : null,
    decider,
    reviewers,
    due: due === undefined ? null : new Date(due).toISOString(),
  };
}

export function toMessage(rows: ReadRows, row: MessageRow, reader: Author): Message {
  const content = contentOf(row, reader);
  const message: Message = {
    id: row.id,
    slot: slotOf(row.position),
    position: row.position,
    from: row.from,
    to: row.to,
    notified: row.notified ?? [],
    subject: content?.subject ?? '',
    body: content?.body ?? '',
    re: row.re ?? null,
    kind: row.kind ?? 'message',
    task: row.task ?? null,
    state: row.state ?? null,
    assign: row.assign ?? [],
    roles: row.roles ?? {},
    grant: row.grant ?? null,
    hop: row.hop,
    time: new Date(row.time).toISOString(),
    trust: row.from === OPERATOR ? 'operator' : 'peer',
    files: content?.files?.map(({ path, size, sha256 }) => ({ path, size, sha256 })) ?? [],
  };
  if (row.claimable) message.claimable = true;
  if (row.after) message.after = row.after;
  if (row.release) message.release = row.release;
  if (row.unblocked) message.unblocked = row.unblocked;
  if (row.kind === 'proposal') message.asks = asksOf(rows, row.id);
  if (content?.intent !== undefined) message.intent = content.intent;
  if (content?.data !== undefined) message.data = content.data;
  if (row.private) message.private = content ? 'readable' : 'hidden';
  return message;
}

/** Mail to everyone calls on nobody, and wakes nobody. */
export const callsOn = (message: Pick<Message, 'to' | 'notified'>, agent: string): boolean =>
  message.to.includes(agent) || message.notified.includes(agent);
