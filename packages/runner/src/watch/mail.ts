import { frameMessages, type Message, OPERATOR, RingiError, type Room, type Task } from '@ringi/core';
import { callsOn, MAX_RUN_MESSAGES } from '@ringi/core/internals';
import type { RunScope, RunVerdict } from '../turns/reserved.ts';
import type { Job, RunSource } from './job.ts';
import { MailQueue, type Waiting } from './queue.ts';

export const DEFAULT_MAX_HOP = 12;
/** Mail past this much text waits for the next run. */
const BATCH_CHARS = 200_000;
/** How much of the latest mail is searched for messages to everyone, which wake nobody but are passed along. */
const CONTEXT = { messages: 20, bodyLength: 2000 };

export const hopLimit = (agent: string, maxHop: number): RingiError =>
  new RingiError('hop-limit', `Mail for ${agent} has passed between agents ${maxHop} times, which is the limit.`, {
    kind: 'held',
    hint: 'A reply from the operator starts the count again.',
  });

export interface MailOptions {
  maxHop?: number;
  /** Only their mail reaches a run. The operator's always does. */
  acceptFrom?: readonly string[];
  /** Goes before the messages. */
  briefing?: string;
  /** Mail that another source deals with. */
  covered?(message: Message): boolean;
}

/** Turns a seat's mail into jobs: one for the mail of each grant, and one for the mail that has none. */
export class MailSource implements RunSource {
  readonly #room: Room;
  readonly #options: MailOptions;
  readonly #queue: MailQueue;
  #planned: { slot: number; jobs: Job[] } | undefined;

  constructor(room: Room, options: MailOptions) {
    this.#room = room;
    this.#options = options;
    this.#queue = new MailQueue(room, (message) => !options.covered?.(message));
  }

  jobs(): Job[] {
    const { slot } = this.#room.head();
    if (this.#planned?.slot !== slot)
      this.#planned = { slot, jobs: this.#groups().flatMap((group) => this.#jobsOf(group)) };
    return this.#planned.jobs;
  }

  #accepts({ from }: Pick<Message, 'from'>): boolean {
    return from === OPERATOR || (this.#options.acceptFrom?.includes(from) ?? true);
  }

  /** The mail that is due, by the grant that pays for it. Blocked work is not due, nor work that ended unseen. */
  #groups(): Waiting[][] {
    this.#queue.scan();
    const tasks = new Map<string, Task>();
    const groups = new Map<string | null, Waiting[]>();
    for (const mail of this.#queue.waiting.filter((each) => this.#accepts(each))) {
      const task = mail.task === null ? undefined : (tasks.get(mail.task) ?? this.#room.tasks.get(mail.task));
      if (task) tasks.set(task.id, task);
      if (task?.id === mail.id && !task.final && task.blockedBy.length > 0) continue;
      const group = groups.get(task?.grant ?? null) ?? [];
      groups.set(task?.grant ?? null, group);
      group.push(mail);
    }
    const waiting = new Set(this.#queue.waiting.map(({ id }) => id));
    const isMoot = (mail: Waiting): boolean => {
      const task = tasks.get(mail.task ?? '');
      return task?.final === true && waiting.has(task.id) && [task.id, task.changedBy].includes(mail.id);
    };
    return [...groups.values()].filter((group) => !group.every(isMoot));
  }

  /** An operator's message starts the count again, and takes along the mail that the limit held. */
  #jobsOf(group: Waiting[]): Job[] {
    const { maxHop = DEFAULT_MAX_HOP } = this.#options;
    if (group.some(({ from }) => from === OPERATOR)) return [this.#job(group, 1)];
    const within = group.filter(({ hop }) => hop < maxHop);
    const past = group.filter(({ hop }) => hop >= maxHop);
    const hop = within.reduce((most, mail) => Math.max(most, mail.hop + 1), 0);
    const tooFar = (): never => {
      throw hopLimit(this.#room.me, maxHop);
    };
    return [
      ...(within.length ? [this.#job(within, hop)] : []),
      ...(past.length ? [{ ...this.#job(past, 0), plan: tooFar }] : []),
    ];
  }

  #job(group: Waiting[], hop: number): Job {
    const messages: Message[] = [];
    let chars = 0;
    for (const { id } of group.slice(0, MAX_RUN_MESSAGES)) {
      if (chars > BATCH_CHARS) break;
      const message = this.#room.messages.get(id);
      chars += message.subject.length + message.body.length + (JSON.stringify(message.data)?.length ?? 0);
      messages.push(message);
    }
    const task = messages.find((message) => message.task)?.task ?? undefined;
    return {
      messages,
      plan: () => ({ task, messages: messages.map(({ id }) => id), hop }),
      perform: (scope) => this.#perform(scope, messages),
    };
  }

  async #perform(scope: RunScope, messages: Message[]): Promise<RunVerdict> {
    const { inbox } = this.#room;
    const queue = this.#queue;
    const { told } = queue;
    const recent = inbox.read({ all: true, limit: CONTEXT.messages }).messages;
    const context = recent.filter(
      (each) => each.position > told && !callsOn(each, this.#room.me) && this.#accepts(each),
    );
    const unread = inbox.unread(told);
    const omitted = unread.all - unread.named - context.length;
    const prompt = [
      this.#options.briefing,
      omitted > 0 && `[${omitted} more to everyone, not shown; see: ringi agent log]`,
      frameMessages(context, CONTEXT),
      frameMessages(messages),
    ];
    const ids = messages.map(({ id }) => id);
    queue.scan();
    queue.begin();
    const before = { cursor: inbox.cursor(), last: recent.at(-1)?.position ?? -1 };
    const turn = await scope.turn({
      access: 'work',
      prompt: `${prompt.filter(Boolean).join('\n\n')}\n`,
      variables: { RINGI_MSGS: ids.join(' ') },
    });
    this.#planned = undefined;
    queue.scan();
    // The command may have printed what it read for itself: other mail in its inbox, or the task behind a reply.
    const mayHaveRead = [
      ...queue.waiting,
      ...messages.flatMap(({ task }) => (task ? this.#room.messages.get(task) : [])),
    ];
    const verdict = mayHaveRead.some((mail) => mail.private) ? { tail: '' } : {};
    if (turn.outcome !== 'ok') {
      await queue.end();
      return verdict;
    }
    // Plain mail that the run read for itself needs no second run. Work always gets one, under its own grant.
    const cursor = inbox.cursor();
    const readInRun = ({ position, task }: Waiting): boolean =>
      task === null && position > before.cursor && position <= cursor;
    await queue.end({ has: (mail) => ids.includes(mail.id) || readInRun(mail), through: before.last });
    return verdict;
  }
}
