// Marks are seen by others, but reach no inbox and wake nobody.

import type { ReadRows } from '../replica.ts';
import { inheritHop } from './hops.ts';
import { defineRule, type Rule, refuse } from './rule.ts';
import { isCount, isRecordId, oneOf, optional, text } from './shape.ts';
import { putTask, requireOpen, requireTask } from './tasks.ts';

export interface Card {
  /** What the operator told this agent to do and not to do. */
  scope?: string;
  /** What the agent says of itself. */
  about?: string;
}

/** The last word on whether anyone reads a seat's mail. */
export interface Presence {
  listener: 'chat' | 'watcher' | 'nobody';
  time: number;
}

/** What an agent last said it is doing. It is advice, and delays no mail. */
export interface Status {
  state: 'free' | 'busy';
  text?: string;
  time: number;
}

export const MAX_STATUS_BYTES = 1024;

export const statusOf = (rows: ReadRows, agent: string): Status | undefined => rows.get(`status/${agent}`);
export const readMarkOf = (rows: ReadRows, agent: string): number => rows.get<number>(`read/${agent}`) ?? -1;
export const cardOf = (rows: ReadRows, agent: string): Card => rows.get(`card/${agent}`) ?? {};
export const presenceOf = (rows: ReadRows, agent: string): Presence | undefined => rows.get(`presence/${agent}`);

export const MARK_RULES: Record<string, Rule> = {
  read: defineRule(
    { through: isCount },
    {
      apply({ rows, author, position }, { through }): void {
        if (through >= position)
          refuse('bad-mark', 'A read mark cannot cover what is not written yet.', 'Read the inbox again.');
        rows.put(`read/${author}`, Math.max(through, readMarkOf(rows, author)));
      },
    },
  ),
  take: defineRule(
    { task: isRecordId },
    {
      apply({ rows, author }, record): void {
        const task = requireTask(rows, record.task);
        requireOpen(rows, task);
        putTask(rows, { ...task, takenBy: [...new Set([...(task.takenBy ?? []), author])] }, task);
      },
    },
  ),
  card: defineRule(
    { scope: optional(text(4096)), about: optional(text(4096)) },
    {
      apply({ rows, author }, { scope, about }): void {
        const card = cardOf(rows, author);
        rows.put(`card/${author}`, { scope: scope ?? card.scope, about: about ?? card.about } satisfies Card);
      },
    },
  ),
  status: defineRule(
    { state: oneOf('free', 'busy'), text: optional(text(MAX_STATUS_BYTES)) },
    {
      apply: ({ rows, author, time }, status): void =>
        rows.put(`status/${author}`, { state: status.state, text: status.text, time } satisfies Status),
    },
  ),
  presence: defineRule(
    { listener: oneOf('chat', 'watcher', 'nobody') },
    {
      apply({ rows, author, time }, { listener }): void {
        rows.put(`presence/${author}`, { listener, time } satisfies Presence);
        // What the last run queued may be sent after its watcher has stopped.
        if (listener === 'chat') inheritHop(rows, author, undefined);
      },
    },
  ),
};
