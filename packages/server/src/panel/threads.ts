import { mayFund } from '@ringi/app';
import { type Message, type Proposal, type Room, type Run, type Task, taskOf } from '@ringi/core';
import { cut, mayAct } from '@ringi/core/internals';

const FEED_PAGE = 50;
const THREAD_PAGE = 30;
const REPLIES_PREVIEWED = 3;
const REPLIES_COUNTED = 100;
const EXCERPT = { subject: 300, body: 1500, files: 6 };

/** A message with the start of its text. Its thread has the rest. */
export type Excerpt = Message & { cut?: true };

export interface ThreadPreview {
  first: Excerpt;
  /** The last few of its replies that are on this page. */
  replies: Excerpt[];
  /** Counted up to 100. */
  replyCount: number;
  task: Task | null;
  proposal: Proposal | null;
}

/** Values for `before` and `after` that lead to the neighbouring pages, where there are any. */
export interface Neighbours {
  earlier: number | null;
  later: number | null;
}

export interface Feed extends Neighbours {
  /** By their last message on this page. */
  threads: ThreadPreview[];
  last: number;
}

export interface Thread extends Neighbours {
  first: Message;
  replies: Message[];
  /** The message that was asked for, which an answer goes to. */
  chosen: Excerpt;
  task: (Task & { waitsFor: Task[]; runs: Run[]; moves: string[]; fundable: boolean }) | null;
  proposal: Proposal | null;
}

interface Page {
  before?: number;
  after?: number;
}

export function excerptOf({ data: _data, ...message }: Message): Excerpt {
  const subject = cut(message.subject, EXCERPT.subject);
  const body = cut(message.body, EXCERPT.body);
  const whole = subject === message.subject && body === message.body && message.files.length <= EXCERPT.files;
  return whole ? message : { ...message, subject, body, files: message.files.slice(0, EXCERPT.files), cut: true };
}

function neighbours(page: Message[], exists: (query: Page) => boolean): Neighbours {
  const [before, after] = [page[0]?.position, page.at(-1)?.position];
  return {
    earlier: before !== undefined && exists({ before }) ? before : null,
    later: after !== undefined && exists({ after }) ? after : null,
  };
}

/** A revision answers the proposal that it supersedes, so the newest revision stands for the thread. */
function proposalIn(room: Room, message: Message): Proposal | null {
  if (message.kind !== 'proposal') return null;
  let proposal = room.decisions.proposal(message.id);
  while (proposal.status === 'superseded' && proposal.supersededBy)
    proposal = room.decisions.proposal(proposal.supersededBy);
  return proposal;
}

function previewOf(room: Room, first: Message, replies: Message[]): ThreadPreview {
  return {
    first: excerptOf(first),
    replies: replies.slice(-REPLIES_PREVIEWED).map(excerptOf),
    replyCount: room.messages.threadCount(first.id, { limit: REPLIES_COUNTED }),
    task: first.task === null ? null : room.tasks.get(first.task),
    proposal: proposalIn(room, first),
  };
}

export function feed(room: Room, query: Page): Feed {
  const page = room.messages.list({ ...query, limit: FEED_PAGE });
  const threads = new Map<string, { first: Message; replies: Message[] }>();
  for (const message of page) {
    const first = message.re === null ? message : room.messages.threadStart(message.id);
    const replies = threads.get(first.id)?.replies ?? [];
    threads.delete(first.id);
    threads.set(first.id, { first, replies: message === first ? [] : [...replies, message] });
  }
  return {
    threads: [...threads.values()].map(({ first, replies }) => previewOf(room, first, replies)),
    last: page.at(-1)?.position ?? -1,
    ...neighbours(page, (next) => room.messages.list({ ...next, limit: 1 }).length > 0),
  };
}

export interface Found {
  messages: Excerpt[];
  more: boolean;
}

export async function search(room: Room, words: string): Promise<Found> {
  const found = await room.messages.search(words, { limit: FEED_PAGE + 1 });
  return { messages: found.slice(0, FEED_PAGE).map(excerptOf), more: found.length > FEED_PAGE };
}

function workOf(room: Room, message: Message): Thread['task'] {
  const task = taskOf(room, message);
  if (!task) return null;
  const { profile } = room.info();
  const mayReach = (state: string): boolean => state !== task.state && mayAct(profile, task, room.me, `state:${state}`);
  return {
    ...task,
    waitsFor: task.after.slice(0, THREAD_PAGE).map((id) => room.tasks.get(id)),
    runs: room.runs.list({ task: task.id, limit: 5 }),
    moves: task.final ? [] : profile.states.filter(mayReach),
    fundable: mayFund(room, task),
  };
}

/** Without `before` or `after`: the page around the chosen reply, or the last page. */
export function thread(room: Room, { message: id, before, after }: Page & { message: string }): Thread {
  const { messages } = room;
  const [chosen, first] = [messages.get(id), messages.threadStart(id)];
  const following =
    chosen.re === null ? [] : messages.threadPage(id, { after: chosen.position, limit: THREAD_PAGE / 2 });
  const replies = messages.threadPage(id, {
    before: before ?? following[THREAD_PAGE / 2 - 1]?.position,
    after,
    limit: THREAD_PAGE,
  });
  return {
    ...{ first, replies, chosen: excerptOf(chosen) },
    task: workOf(room, chosen),
    proposal: proposalIn(room, chosen) ?? proposalIn(room, first),
    ...neighbours(replies, (next) => messages.threadCount(id, { ...next, limit: 1 }) > 0),
  };
}
