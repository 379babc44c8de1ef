import { LIMITS } from '@ringi/core';
import type { Lens } from '../lenses/lens.ts';
import { getLens, LENS_FORM, listLenses, retireLens, setLens } from '../lenses/store.ts';
import type { Context } from '../operations/context.ts';
import { usageError } from '../operations/input.ts';
import { readUserJson, readUserText } from '../user-files.ts';

interface SetInput {
  id: string;
  lens?: unknown;
  file?: string;
  title?: string;
  ifVersion?: number;
}

async function contentOf(context: Context, { id, lens, file, title }: SetInput): Promise<unknown> {
  if ((lens === undefined) === (file === undefined))
    throw usageError('lens set takes its content once: as JSON, or with -F <file>.', `A lens is ${LENS_FORM}.`);
  const [, markdown, html] = /\.(?:(md|markdown)|(html?))$/i.exec(file ?? '') ?? [];
  if (file !== undefined && (markdown || html)) {
    const text = (await readUserText(context.terminal, file, LIMITS.boardValueBytes)).replaceAll('\r\n', '\n');
    return { title: title ?? id, blocks: [html ? { type: 'html', html: text } : { type: 'text', text }] };
  }
  if (title !== undefined) throw usageError('--title is for a .md or .html file.', 'Put "title" in the JSON.');
  return file === undefined ? lens : readUserJson(context.terminal, file);
}

export async function set(context: Context, input: SetInput): Promise<{ lens: Lens; changed: boolean }> {
  const content = await contentOf(context, input);
  return setLens(await context.room(), input.id, content, { ifVersion: input.ifVersion });
}

export const show = async (context: Context, { id }: { id: string }): Promise<{ lens: Lens }> => ({
  lens: getLens(await context.room(), id),
});

export const list = async (context: Context): Promise<{ lenses: Lens[] }> => ({
  lenses: listLenses(await context.room()),
});

export const retire = async (context: Context, { id }: { id: string }): Promise<{ id: string; title: string }> => {
  const lens = await retireLens(await context.room(), id);
  return { id: lens.id, title: lens.title };
};
