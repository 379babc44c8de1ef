import { isUtf8 } from 'node:buffer';
import { type Message, RingiError, shortId } from '@ringi/core';
import type { Context } from '../operations/context.ts';
import { saveFiles } from '../save-files.ts';

export interface CatResult {
  id: string;
  from: string;
  trust: Message['trust'];
  hop: number;
  /** Null for the message's own text. */
  path: string | null;
  /** One of the two is present: `text` when the bytes are UTF-8. */
  text?: string;
  base64?: string;
}

export async function cat(context: Context, { message, path }: { message: string; path?: string }): Promise<CatResult> {
  const { messages } = await context.room();
  const { id, from, trust, hop, subject, body } = messages.get(message);
  if (path === undefined)
    return { id, from, trust, hop, path: null, text: body ? `${subject}\n\n${body}` : `${subject}\n` };
  const file = await messages.file(id, path);
  const bytes = Buffer.from(file.buffer, file.byteOffset, file.length);
  return {
    id,
    from,
    trust,
    hop,
    path,
    ...(isUtf8(bytes) ? { text: bytes.toString() } : { base64: bytes.toString('base64') }),
  };
}

export interface GetResult {
  folder: string;
  files: Message['files'];
}

export async function get(
  context: Context,
  { message, out, force }: { message: string; out?: string; force?: boolean },
): Promise<GetResult> {
  const { messages } = await context.room();
  const { id, files } = messages.get(message);
  if (files.length === 0)
    throw new RingiError('no-files', `The message ${shortId(id)} has no attachments that you can read.`, {
      hint: 'See its thread for one that has.',
    });
  const folder = await saveFiles({ id, files }, (path) => messages.file(id, path), {
    cwd: context.terminal.cwd,
    out,
    force,
  });
  return { folder, files };
}
