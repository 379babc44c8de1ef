import { isId } from '../ids.ts';
import { isIdList, POST_FIELDS, postMessage, requireMessage } from './posts.ts';
import { defineRule, type Rule } from './rule.ts';
import { isRecordId, isTrue, list, oneOf, optional, type Shaped, table } from './shape.ts';
import { applyToWork } from './work.ts';

export const MAX_DEPENDENCIES = 1000;

const MESSAGE_FIELDS = {
  ...POST_FIELDS,
  to: isIdList,
  re: optional(isRecordId),
  opens: optional(isTrue),
  state: optional(isId),
  assign: optional(isIdList),
  roles: optional(table(isId, isId)),
  grant: optional(isRecordId),
  claimable: optional(isTrue),
  after: optional(list(isRecordId, MAX_DEPENDENCIES)),
  /** The task, ended undone, whose place this one takes. */
  retries: optional(isRecordId),
  /** Gives claimed work back. `failed` counts an attempt against it. */
  release: optional(oneOf('free', 'failed')),
  /** The author's claim that this message reports on. It counts only while that claim does. */
  claim: optional(isRecordId),
};

export type MessageRecord = Shaped<typeof MESSAGE_FIELDS>;

export const MESSAGE_RULES: Record<string, Rule> = {
  message: defineRule(MESSAGE_FIELDS, {
    posts: true,
    apply(context, record): void {
      const parent = record.re === undefined ? undefined : requireMessage(context.rows, record.re);
      postMessage(context, record, { to: record.to, parent, ...applyToWork(context, record, parent) });
    },
  }),
};
