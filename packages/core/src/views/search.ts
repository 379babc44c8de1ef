import { setImmediate } from 'node:timers/promises';
import type { Replica } from '../replica.ts';
import { MESSAGES, type MessageRow } from '../rules/posts.ts';
import { past, valuesOf } from '../rules/state.ts';

/** A slice ends at either, so that it takes some milliseconds whether the messages are short or long. */
const SLICE = { messages: 1000, characters: 256 * 1024 };
const ROWS_AT_ONCE = 25;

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

const messagesAfter = ({ rows }: Replica, position: number, limit: number): MessageRow[] =>
  valuesOf(rows.range<MessageRow>({ prefix: MESSAGES, after: past(MESSAGES, position), limit }));

function indexSlice(replica: Replica): void {
  for (let messages = 0, characters = 0; messages < SLICE.messages; messages += ROWS_AT_ONCE) {
    const page = messagesAfter(replica, replica.text.last(), ROWS_AT_ONCE);
    for (const { position, subject, body = '', files = [], intent = '', data } of page) {
      const text = [subject, body, intent, textIn(data), ...files.map((file) => file.path)].join('\n');
      replica.text.add(position, wordsOf(text));
      characters += text.length;
      if (characters > SLICE.characters) return;
    }
    if (page.length < ROWS_AT_ONCE) return;
  }
}

/**
 * The index is filled when someone searches, so sending never pays for it. It is filled in slices, between which a
 * server answers others and other processes write. Private text never enters it.
 */
export async function searchPositions(replica: Replica, query: string, limit: number): Promise<number[]> {
  while (messagesAfter(replica, replica.text.last(), 1).length > 0) {
    replica.transaction(() => indexSlice(replica));
    await setImmediate();
  }
  const words = wordsOf(query).slice(0, 32);
  return words.length === 0 ? [] : replica.text.find(words, limit);
}
