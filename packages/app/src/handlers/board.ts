import type { BoardEntry } from '@ringi/core';
import type { Context } from '../operations/context.ts';
import { type PageInput, pageOf } from './paging.ts';

interface KeyInput {
  key: string;
  ifVersion?: number;
}

export async function list(
  context: Context,
  { limit, ...query }: PageInput<string> & { prefix?: string },
): Promise<{ entries: BoardEntry[]; next?: string }> {
  const { board } = await context.room();
  const [entries, next] = pageOf(
    limit,
    (limit) => board.list({ ...query, limit }),
    ({ key }) => key,
  );
  return { entries, next };
}

export async function get(context: Context, { key }: KeyInput): Promise<BoardEntry> {
  return (await context.room()).board.get(key);
}

export async function set(
  context: Context,
  { key, value, ifVersion }: KeyInput & { value: unknown },
): Promise<BoardEntry> {
  return (await context.roomToWrite()).board.set(key, value, { ifVersion });
}

export async function patch(
  context: Context,
  input: { values: unknown; ifVersions?: unknown },
): Promise<{ entries: BoardEntry[] }> {
  const { board } = await context.roomToWrite();
  const ifVersions = input.ifVersions as Record<string, number> | undefined;
  return { entries: await board.patch(input.values as Record<string, unknown>, { ifVersions }) };
}

export async function remove(context: Context, { key, ifVersion }: KeyInput): Promise<BoardEntry> {
  return (await context.roomToWrite()).board.delete(key, { ifVersion });
}

export async function schema(context: Context): Promise<{ schema: object | null }> {
  return { schema: (await context.room()).board.schema() ?? null };
}
