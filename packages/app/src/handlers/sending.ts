import type { Draft, NewFile, Sent } from '@ringi/core';
import type { Context } from '../operations/context.ts';
import type { CONTENT_FIELDS, DRAFT_FIELDS } from '../operations/mail.ts';
import type { Input } from '../operations/operation.ts';
import { parsePairs } from '../typed.ts';

export type DraftInput = Input<typeof DRAFT_FIELDS> & { re?: string; all?: boolean };

export async function filesOf(
  context: Context,
  { attach, files }: Input<typeof CONTENT_FIELDS>,
): Promise<NewFile[] | undefined> {
  if (!attach && files === undefined) return undefined;
  const { filesToAttach, inlineFiles } = await import('../attachments.ts');
  return [
    ...(attach ? filesToAttach(attach, context.terminal.cwd) : []),
    ...(files === undefined ? [] : inlineFiles(files)),
  ];
}

export async function draftOf(context: Context, input: DraftInput): Promise<Draft> {
  const { subject = '', roles, attach: _attach, files: _files, ...rest } = input;
  return {
    ...rest,
    subject,
    roles: roles && Object.fromEntries(parsePairs(roles, '--roles', '<id>=<label>')),
    files: await filesOf(context, input),
    hop: context.session?.hop,
  };
}

export async function send(context: Context, input: DraftInput): Promise<Sent> {
  const room = await context.roomToWrite();
  return room.send(await draftOf(context, input));
}

export const reply = (context: Context, { message, ...input }: DraftInput & { message: string }): Promise<Sent> =>
  send(context, { ...input, re: message });
