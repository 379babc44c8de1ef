import { join, resolve } from 'node:path';
import { type Context, usageError } from '@ringi/app';
import { headOf, topOf } from '@ringi/app/git';
import { type Room, shortId } from '@ringi/core';
import { type ClaimOptions, DEFAULT_ATTEMPTS } from './attempt.ts';
import { ClaimSource } from './source.ts';
import { Workshop } from './workshop.ts';

export interface ClaimFlags {
  worktree?: string;
  check?: string;
  attempts?: number;
}

/** The source for `watch --claim`. A repository that cannot serve is refused now, not with a task in hand. */
export async function claimSource(
  context: Context,
  room: Room,
  { worktree, check, attempts = DEFAULT_ATTEMPTS }: ClaimFlags,
  shared: Pick<ClaimOptions, 'briefed' | 'acceptFrom' | 'maxHop'>,
): Promise<ClaimSource> {
  if (attempts === 0) throw usageError('--attempts must be 1 or more.', `Leave it out for ${DEFAULT_ATTEMPTS}.`);
  if (check?.trim() === '') throw usageError('--check is empty.', 'Give it a command, or leave it out.');
  const { cwd, env } = context.terminal;
  const repository = worktree === undefined ? undefined : await topOf(resolve(cwd, worktree));
  if (repository) await headOf(repository);
  const workshop = new Workshop(join(context.app.home.path, 'work', `${room.name}.${shortId(room.id)}`, room.me));
  return new ClaimSource(room, { ...shared, workshop, repository, check, attempts, cwd, env });
}
