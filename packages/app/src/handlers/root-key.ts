import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { Identity, RingiError } from '@ringi/core';
import { isName, toName } from '@ringi/core/internals';
import { writePrivate } from '../home/files.ts';
import type { HubFolder } from '../home/hub-folder.ts';
import type { Context } from '../operations/context.ts';
import { usageError } from '../operations/input.ts';
import { readUserText } from '../user-files.ts';
import { type HubSummary, summaryOf } from './hubs.ts';

const FORMAT = 'ringi-root-1';
const MAX_BYTES = 16 * 1024;

interface Backup {
  format: typeof FORMAT;
  name: string;
  url: string | null;
  genesis: string;
  secret: string;
}

export async function backup(context: Context, { file }: { file: string }): Promise<{ name: string; file: string }> {
  if (file === '-') throw usageError('A root key is never printed.', 'Name a new file.');
  const { operator } = await context.hub();
  const { name, url, genesis } = summaryOf(context.app.home.hub(context.hubName()));
  if (!operator) {
    throw new RingiError('no-root-key', `This machine does not hold the root key of ${name}.`, {
      hint: 'Make the backup where the hub was created.',
    });
  }
  const path = resolve(context.terminal.cwd, file);
  if (existsSync(path))
    throw new RingiError('file-exists', `${path} exists.`, { hint: 'Name a new file: it may be another backup.' });
  const content: Backup = { format: FORMAT, name, url, genesis, secret: operator.identity.exportSecret() };
  writePrivate(path, `${JSON.stringify(content, null, 2)}\n`, { keepExisting: true });
  return { name, file: path };
}

/** Also takes a copy of a hub's `root.key`, which is the secret alone. */
function parseBackup(file: string, text: string): Partial<Backup> & { root: Identity } {
  try {
    const content: Partial<Backup> = text.trim().startsWith('{') ? JSON.parse(text) : { format: FORMAT, secret: text };
    const root = Identity.fromSecret(content.secret ?? '');
    // Signing is what proves that the key's two halves belong together.
    root.sign(new Uint8Array());
    if (content.format === FORMAT && isName(content.name ?? 'hub')) return { ...content, root };
  } catch {
    // The parser's message could quote the secret.
  }
  throw new RingiError('bad-backup', `${file} is not a whole backup of a root key.`, {
    hint: 'Give the file that `ringi hub backup` wrote.',
  });
}

export async function restore(context: Context, input: { file: string; url?: string }): Promise<HubSummary> {
  const { app, terminal, caller } = context;
  const saved = parseBackup(input.file, await readUserText(terminal, input.file, MAX_BYTES));
  const { root, genesis } = saved;
  const folders: HubFolder[] = app.home.hubs().filter((folder) => folder.settings()?.root === root.publicKey);
  const url = input.url ?? saved.url;
  if (folders.length === 0 && url) {
    const name = toName(caller.hub ?? saved.name ?? 'restored', 'hub name');
    const address = app.backends.locate(url, undefined, terminal.cwd);
    folders.push(await app.addHub(name, address, { root: root.publicKey, genesis }));
  }
  const [first] = folders;
  if (!first) {
    throw new RingiError('no-hub', 'This machine knows no hub with that root key, and the backup names no URL.', {
      hint: 'Say where the hub is with --url.',
    });
  }
  for (const folder of folders) {
    await app.closeHub(folder.name);
    folder.saveRootKey(root);
  }
  const current = folders.find(({ name }) => name === app.home.chosenHub()) ?? first;
  app.home.chooseHub(current.name);
  return summaryOf(current);
}
