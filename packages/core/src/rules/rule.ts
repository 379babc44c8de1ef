import { type ErrorOptions, RingiError } from '../errors.ts';
import { OPERATOR } from '../ids.ts';
import type { BlobRef } from '../log/entry.ts';
import type { Rows } from '../replica.ts';
import { type Fields, type Shaped, text } from './shape.ts';

/** All that a rule may see of the entry: nothing about the reader, and no clock but the entry's own. */
export interface EntryContext {
  rows: Rows;
  /** The room id. */
  room: string;
  slot: number;
  author: string;
  /** The key that signed. It differs from the author's own only when an invitation is redeemed. */
  publicKey: string;
  time: number;
  sealed: boolean;
  blobs: readonly BlobRef[];
  /** The entry's signals so far. */
  signals: string[];
}

export interface RuleContext extends EntryContext {
  id: string;
  /** The record's place in the log's one order. */
  position: number;
}

export interface Rule {
  fields: Fields;
  /** Stays readable in a sealed room. Such a rule's verdict must not depend on what sealed records wrote. */
  clear?: boolean;
  /** Which logs take this record; by default rooms. */
  log?: 'hub' | 'any';
  rootOnly?: boolean;
  /** The rule files the record as a message, so it needs no event row. */
  posts?: boolean;
  apply(context: RuleContext, record: never): void;
}

const MAX_KEY_BYTES = 300;

export function defineRule<F extends Fields>(
  fields: F,
  rule: Omit<Rule, 'fields' | 'apply'> & { apply(context: RuleContext, record: Shaped<F>): void },
): Rule {
  return { ...rule, fields: { type: text(64), key: text(MAX_KEY_BYTES), ...fields } };
}

/** Refuses the whole entry. The writer's dry run shows this error to whoever tried. */
export function refuse(code: string, message: string, hint: string, options?: ErrorOptions): never {
  throw new RingiError(code, message, { hint, ...options });
}

export function requireRoot({ author }: EntryContext, action: string): void {
  if (author !== OPERATOR) refuse('operator-only', `Only the operator can ${action}.`, 'Ask the operator.');
}
