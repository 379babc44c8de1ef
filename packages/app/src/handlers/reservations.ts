import { posix } from 'node:path';
import type { Reservation } from '@ringi/core';
import { remoteIdentity } from '../git/identity.ts';
import { locate } from '../git/locate.ts';
import type { Context } from '../operations/context.ts';
import { usageError } from '../operations/input.ts';
import { parseDuration } from '../typed.ts';

interface Listed {
  reservations: Reservation[];
}

function placesOf({ caller }: Context, paths: string[], repo: string | undefined): { repo: string; path: string }[] {
  if (paths.some((path) => path.trim() === '')) throw usageError('A path is empty.', 'Use "." for the whole folder.');
  if (repo !== undefined) {
    const named = remoteIdentity(repo.trim()) ?? repo.trim();
    return paths.map((path) => ({
      repo: named,
      path: posix
        .normalize(path)
        .replace(/^\.\/?$/, '**')
        .normalize('NFC'),
    }));
  }
  const cwd = caller.terminal?.cwd ?? caller.cwd;
  if (cwd !== undefined) return paths.map((path) => locate(cwd, path));
  throw usageError(
    'This server cannot see your checkout.',
    'Give "repo", the URL of its origin, and paths from its top.',
  );
}

export async function reserve(
  context: Context,
  {
    paths,
    repo,
    ttl,
    shared,
    reason,
  }: { paths: string[]; repo?: string; ttl?: string; shared?: boolean; reason?: string },
): Promise<Listed> {
  const lifetime = ttl === undefined ? undefined : parseDuration(ttl, '--ttl');
  const { reservations } = await context.roomToWrite();
  return { reservations: await reservations.reserve(placesOf(context, paths, repo), { lifetime, shared, reason }) };
}

export async function unreserve(
  context: Context,
  { paths, repo, holder }: { paths?: string[]; repo?: string; holder?: string },
): Promise<Listed> {
  const { reservations } = await context.roomToWrite();
  const places = paths?.length ? placesOf(context, paths, repo) : undefined;
  return { reservations: await reservations.release(places, { holder }) };
}

export async function list(context: Context): Promise<Listed> {
  return { reservations: (await context.room()).reservations.list() };
}
