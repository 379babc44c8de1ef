import type { Message } from '@ringi/core';
import type { Context } from '../operations/context.ts';
import { usageError } from '../operations/input.ts';

export async function search(
  context: Context,
  { words, limit }: { words: string[]; limit?: number },
): Promise<{ messages: Message[] }> {
  const query = words.join(' ');
  if (query.trim() === '') throw usageError('There is nothing to search for.', 'Give at least one word.');
  return { messages: await (await context.room()).messages.search(query, { limit }) };
}
