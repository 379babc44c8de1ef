import type { Replica } from '../replica.ts';
import { MESSAGES, type MessageRow } from '../rules/posts.ts';
import { past } from '../rules/state.ts';

const INDEX_BATCH = 5000;

/** Thai, Japanese and Chinese put no space between words, so each pair of their characters counts as one. */
const pairsIn = (run: string): string => ` ${Array.from(run, (_, at) => run.slice(at, at + 2)).join(' ')} `;

const wordsOf = (text: string): string[] =>
  text
    .normalize('NFKC')
    .toLowerCase()
    .replaceAll('ς', 'σ')
    .replace(/[\u0e01-\u0e4e\u3041-\u30ff\u3400-\u9fff]+/g, pairsIn)
    .match(/[\p{L}\p{N}][\p{L}\p{N}\p{M}]*/gu) ?? [];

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
        const texts = [subject, body, intent, textIn(data), ...files.map((file) => file.path)];
        replica.text.add(position, wordsOf(texts.join('\n')));
      }
    });
  }
  const words = wordsOf(query).slice(0, 32);
  return words.length === 0 ? [] : replica.text.find(words, limit);
}
