import type { Operation, Result } from '@ringi/app';
import { RingiError } from '@ringi/core';

/** An answer is built whole in memory, and each of its messages can be 64 KiB. */
export const MOST_LISTED = 500;

/** Their `rest` says that a page is not all, so it can be cut short. Any other list would pass for the whole. */
const COUNTS_REST = new Set(['signals', 'inbox', 'wait', 'tasks']);

function asksTooMuch({ name, input: fields }: Operation, { limit }: Record<string, unknown>): boolean {
  const asked = limit ?? (name === 'thread' ? 0 : undefined);
  return 'limit' in fields && Number.isSafeInteger(asked) && (asked === 0 || Number(asked) > MOST_LISTED);
}

/** One item past the limit is enough to know that a list does not fit. */
export const boundedInput = (called: Operation, input: Record<string, unknown>): Record<string, unknown> =>
  asksTooMuch(called, input) ? { ...input, limit: MOST_LISTED + (COUNTS_REST.has(called.name) ? 0 : 1) } : input;

export function requireBounded({ name, input: fields }: Operation, result: Result): void {
  const lists = [result.messages, result.events, result.runs].filter(Array.isArray);
  if (!('limit' in fields) || lists.flat().length <= MOST_LISTED) return;
  throw new RingiError('too-many', `${name} has more than ${MOST_LISTED} to list, the most that one answer holds.`, {
    kind: 'usage',
    hint: `Give a "limit" from 1 to ${MOST_LISTED}${'after' in fields ? ', and go on with "after": the last position' : ''}.`,
  });
}
