import { type Contract, RingiError, toName, toPublicKey } from '@ringi/core';
import { parseProfile } from '@ringi/core/internals';
import { splitAttachments } from '../attachments.ts';
import { LOCAL_HUB } from '../home/home.ts';
import type { HubFolder, StoreKind } from '../home/hub-folder.ts';
import type { Context } from '../operations/context.ts';
import { usageError } from '../operations/input.ts';
import { parsePairs, publicUrl, shellWord } from '../typed.ts';
import { readUserJson } from '../user-files.ts';

export interface HubSummary {
  name: string;
  store: StoreKind;
  url: string | null;
  root: string;
  genesis: string;
  /** This machine holds the root key. */
  operator: boolean;
  /** The command that adds it on another machine. */
  add: string | null;
}

export function summaryOf(folder: HubFolder): HubSummary {
  const settings = folder.settings();
  if (!settings)
    throw new RingiError('damaged-file', `The folder ${folder.path} has no hub.json.`, {
      hint: 'Restore it from a backup, or move the folder away.',
    });
  const { store, root, genesis } = settings;
  const url = settings.url === undefined ? null : publicUrl(settings.url);
  const add = url && `ringi hub add ${folder.name} ${shellWord(url)} --root ${root} --genesis ${genesis}`;
  return { name: folder.name, store, url, root, genesis, operator: folder.rootKey() !== undefined, add };
}

export async function list(context: Context): Promise<{ hubs: (HubSummary & { current: boolean })[] }> {
  await context.app.hub(LOCAL_HUB);
  const current = context.hubName();
  return {
    hubs: context.app.home.hubs().map((folder) => ({ ...summaryOf(folder), current: folder.name === current })),
  };
}

function makeCurrent({ app }: Context, folder: HubFolder): HubSummary {
  app.home.chooseHub(folder.name);
  return summaryOf(folder);
}

export async function create(
  context: Context,
  { name, url, store }: { name: string; url?: string; store?: string },
): Promise<HubSummary> {
  const { app, terminal } = context;
  const address = app.backends.locate(url, store as StoreKind | undefined, terminal.cwd);
  return makeCurrent(context, await app.createHub(toName(name, 'hub name'), address));
}

export async function add(
  context: Context,
  input: { name: string; url: string; root: string; genesis?: string },
): Promise<HubSummary> {
  const { app, terminal } = context;
  const genesis = input.genesis?.trim().toLowerCase();
  if (genesis !== undefined && !/^[0-9a-f]{64}$/.test(genesis))
    throw usageError('--genesis takes 64 hex digits.', 'Copy the whole line that `hub create` printed.');
  const address = app.backends.locate(input.url, undefined, terminal.cwd);
  return makeCurrent(
    context,
    await app.addHub(toName(input.name, 'hub name'), address, { root: toPublicKey(input.root), genesis }),
  );
}

export async function use(context: Context, { name }: { name: string }): Promise<HubSummary> {
  await context.app.hub(name);
  return makeCurrent(context, context.app.home.hub(toName(name, 'hub name')));
}

export async function show(context: Context): Promise<HubSummary & Contract> {
  const hub = await context.hub();
  await hub.sync();
  return { ...summaryOf(context.app.home.hub(context.hubName())), ...hub.contract() };
}

async function readProfile(
  { terminal }: Context,
  { source, destination }: { source: string; destination?: string },
): Promise<unknown> {
  const profile = parseProfile(await readUserJson(terminal, source));
  const expected = `profiles/${profile.name}.json`;
  if (destination === undefined || destination.trim().toLowerCase() === expected) return profile;
  throw usageError(
    `${source} is the profile ${profile.name}, so it cannot be attached as ${destination}.`,
    `Attach it as ${source}:${expected}. A hub takes no other attachments.`,
  );
}

export async function amend(
  context: Context,
  input: { reason: string; set?: string[]; authority?: string; attach?: string[] },
): Promise<Contract> {
  const { terminal } = context;
  const set =
    input.set &&
    Object.fromEntries(
      parsePairs(input.set, '--set', '<key>=<value>').map(([key, value]) => [toName(key, 'setting name'), value]),
    );
  const authority = input.authority === undefined ? undefined : await readUserJson(terminal, input.authority);
  const profiles =
    input.attach &&
    (await Promise.all(splitAttachments(input.attach, terminal.cwd).map((file) => readProfile(context, file))));
  const hub = await context.hub();
  await hub.amend({ reason: input.reason, set, authority, profiles });
  return hub.contract();
}
