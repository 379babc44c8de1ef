import { type Draft, type NewFile, RingiError, type Sent } from '@ringi/core';
import type { BacklogResult } from '../backlog/send-backlog.ts';
import type { Context } from '../operations/context.ts';
import { usageError } from '../operations/input.ts';
import type { CONTENT_FIELDS, DRAFT_FIELDS } from '../operations/mail.ts';
import type { Input } from '../operations/operation.ts';
import { parsePairs } from '../typed.ts';
import { noteUnheard } from './listening.ts';

export type DraftInput = Input<typeof DRAFT_FIELDS> & { re?: string; all?: boolean };

export async function filesOf(
  context: Context,
  { attach, files }: Input<typeof CONTENT_FIELDS>,
): Promise<NewFile[] | undefined> {
  if (!attach && files === undefined) return undefined;
  const { filesToAttach, inlineFiles } = await import('../attachments.ts');
  return [
    ...(attach ? filesToAttach(attach, context.terminal.cwd, context.app.home.path) : []),
    ...(files === undefined ? [] : inlineFiles(files)),
  ];
}

export const rolesOf = (roles: string[] | undefined): Draft['roles'] =>
  roles && Object.fromEntries(parsePairs(roles, '--roles', '<id>=<label>'));

/** The working tree's change since `base`, or since HEAD if that is empty, as an attachment. */
export async function diffFile(context: Context, base: string): Promise<NewFile[]> {
  const { diffWorkingTree, PATCH_FILE } = await import('../git/diff.ts');
  const bytes = await diffWorkingTree(context.terminal.cwd, base || undefined);
  if (bytes) return [{ path: PATCH_FILE, bytes }];
  throw new RingiError('no-change', `The working tree does not differ from ${base || 'HEAD'}.`, {
    hint: 'If your work is committed, name the commit that it started from: --diff <base>. Otherwise leave --diff out.',
  });
}

export async function draftOf(context: Context, input: DraftInput): Promise<Draft> {
  const { subject = '', roles, diff, attach: _attach, files: _files, ...rest } = input;
  const files = [
    ...((await filesOf(context, input)) ?? []),
    ...(diff === undefined ? [] : await diffFile(context, diff)),
  ];
  // A spread that gains fields takes V8's slow path.
  return Object.assign(rest, { subject, roles: rolesOf(roles), files });
}

export async function send(context: Context, input: DraftInput): Promise<Sent> {
  const room = await context.roomToWrite();
  const sent = await room.send(await draftOf(context, input));
  noteUnheard(context, room, sent);
  return sent;
}

export async function sendOneOrMany(
  context: Context,
  { jsonl, dryRun = false, ...input }: DraftInput & { jsonl?: string; dryRun?: boolean },
): Promise<Sent | BacklogResult> {
  if (jsonl !== undefined)
    return (await import('../backlog/send-backlog.ts')).sendBacklog(context, jsonl, input, dryRun);
  if (dryRun) throw usageError('--dry-run checks a file of messages.', 'Give it with --jsonl <file>.');
  return send(context, input);
}

export const reply = (context: Context, { message, ...input }: DraftInput & { message: string }): Promise<Sent> =>
  send(context, { ...input, re: message });
