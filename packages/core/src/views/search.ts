import type { Replica } from '../replica.ts';
import { MESSAGES, type MessageRow } from '../rules/posts.ts';
import { past } from '../rules/state.ts';

const INDEX_BATCH = 5000;

export const wordsOf = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{N}\p{M}]+/gu) ?? [];

/** The names and values in JSON, without the escapes that would join one word to the next. */
const textIn = (data: unknown): string =>
  typeof data === 'object' && data !== null
    ? (Array.isArray(data) ? data : Object.entries(data)).map(textIn).join(' ')
    : String(data ?? '');

/** The index is filled when someone searches, so sending never pays for it. Private text never enters it. */
export function searchPositions(replica: Replica, query: string, limit: number): number[] {
  const unindexed = (count: number): [string, MessageRow][] =>
    replica.rows.range<MessageRow>({ prefix: MESSAGES, after: past(MESSAGES, replica.text.last()), limit: count });
  while (unindexed(1).length > 0) {
    replica.transaction(() => {
      for (const [, { position, subject, body = '', files = [], intent = '', data }] of unindexed(INDEX_BATCH)) {
        replica.text.add(position, [subject, body, intent, textIn(data), ...files.map((file) => file.path)].join('\n'));
      }
    });
  }
  const words = wordsOf(query).slice(0, 32);
  return words.length === 0 ? [] : replica.text.find(words, limit);
}
