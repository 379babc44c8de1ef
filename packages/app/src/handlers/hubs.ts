import { type Contract, Hub, RingiError, toPublicKey } from '@ringi/core';
import { parseProfile, toName } from '@ringi/core/internals';
import { splitAttachments } from '../attachments.ts';
import { LOCAL_HUB } from '../home/home.ts';
import type { HubFolder, StoreAddress, StoreKind } from '../home/hub-folder.ts';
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

export const addCommand = (name: string, url: string, { root, genesis }: { root: string; genesis: string }): string =>
  `ringi hub add ${name} ${shellWord(url)} --root ${root} --genesis ${genesis}`;

export function summaryOf(folder: HubFolder): HubSummary {
  const settings = folder.settings();
  if (!settings)
    throw new RingiError('damaged-file', `The folder ${folder.path} has no hub.json.`, {
      hint: 'Restore it from a backup, or move the folder away.',
    });
  const { store, root, genesis } = settings;
  const url = settings.url === undefined ? null : publicUrl(settings.url);
  const add = url && addCommand(folder.name, url, settings);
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
  const [name, root] = [toName(input.name, 'hub name'), toPublicKey(input.root)];
  const known = app.home.exists() ? app.home.hub(name).settings() : undefined;
  if (known?.root === root && (genesis ?? known.genesis) === known.genesis)
    return makeCurrent(context, await moveHub(context, app.home.hub(name), address));
  const folder = await app.addHub(name, address, { root, genesis });
  for (const other of app.home.hubs())
    if (other.name !== name && other.settings()?.genesis === folder.settings()?.genesis) folder.adoptKeys(other);
  return makeCurrent(context, folder);
}

/** Follows a hub to a copy, or to other credentials. Keys, replicas, chats and the outbox stay as they are. */
export async function moveHub(context: Context, folder: HubFolder, to: StoreAddress): Promise<HubFolder> {
  const { app } = context;
  const { root, genesis, url } = summaryOf(folder);
  const store = await app.backends.store(to, folder, { create: false });
  const anchor = { root: (await app.hub(folder.name)).operator?.identity ?? root, genesis };
  await Hub.open({ store, keyring: folder.keyring, ...anchor }).finally(() => store.close());
  await app.closeHub(folder.name);
  folder.saveSettings({ ...to, root, genesis });
  if (publicUrl(to.url ?? '') !== url) context.note('The hub has moved. Restart any watcher or server that uses it.');
  return folder;
}

export async function use(context: Context, { name }: { name: string }): Promise<HubSummary> {
  await context.app.hub(name);
  return makeCurrent(context, context.app.home.hub(toName(name, 'hub name')));
}

export async function show(context: Context): Promise<HubSummary & Contract> {
  const hub = await context.hub();
  await context.syncOrStale(hub.log);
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

/** A comma that no `<key>=` follows is part of the value. */
const NEXT_SETTING = /,(?=\s*[\w.-]+=)/;

export async function amend(
  context: Context,
  input: { reason: string; set?: string[]; authority?: string; attach?: string[] },
): Promise<Contract> {
  const { terminal } = context;
  const set =
    input.set &&
    Object.fromEntries(
      parsePairs(
        input.set.flatMap((item) => item.split(NEXT_SETTING)),
        '--set',
        '<key>=<value>',
      ).map(([key, value]) => [toName(key, 'setting name'), value]),
    );
  const authority = input.authority === undefined ? undefined : await readUserJson(terminal, input.authority);
  const profiles =
    input.attach &&
    (await Promise.all(splitAttachments(input.attach, terminal.cwd).map((file) => readProfile(context, file))));
  const hub = await context.hub();
  await hub.amend({ reason: input.reason, set, authority, profiles });
  return hub.contract();
}
