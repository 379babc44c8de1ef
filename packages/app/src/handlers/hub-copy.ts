import { rmSync } from 'node:fs';
import { dirname } from 'node:path';
import { type Hub, isRingiError, isStoreError, RingiError, type Room, type Store } from '@ringi/core';
import { completeFiles, HUB_LOG, isName, restoreLog, tidy, toName } from '@ringi/core/internals';
import { LOCAL_HUB } from '../home/home.ts';
import type { HubFolder, StoreAddress } from '../home/hub-folder.ts';
import type { Context } from '../operations/context.ts';
import { publicUrl } from '../typed.ts';
import { HUB_ITSELF, logOf } from './hub-logs.ts';
import { addCommand } from './hubs.ts';

export interface CopyResult {
  from: string;
  /** The copy's name on this machine, when it was given one. */
  name: string | null;
  url: string | null;
  root: string;
  genesis: string;
  /** How many slots were written. A copy that is run again writes only what is new. */
  written: number;
  rooms: { name: string; slots: number }[];
  /** Rooms that neither this machine nor the source could supply. */
  skipped: string[];
  lostFiles: number;
  /** The command that moves a machine to the copy, or adds the hub on a new one. */
  add: string | null;
}

type Log = Room['log'];

const inUse = (place: string, what: string): RingiError =>
  new RingiError('place-in-use', `${place} already holds ${what}.`, { hint: 'Copy to an empty place.' });

/** The source may be the very store that went wrong, so what this machine accepted is enough. */
async function catchUp(context: Context, subject: string, log: Log): Promise<void> {
  const trouble = await log.sync().then(
    () => log.alarms().find(({ kind }) => kind !== 'break')?.message,
    (error: unknown) => {
      if (!isStoreError(error) && !isRingiError(error, 'alarm')) throw error;
      return error.message;
    },
  );
  if (trouble && log.head()) context.note(`Copied ${subject} as this machine accepted it: ${trouble}`);
}

function refusePlainRooms(hub: Hub, { url }: StoreAddress): void {
  const plain = hub.rooms().filter(({ sealed }) => !sealed);
  if (url === undefined || plain.length === 0) return;
  const names = plain.map(({ name }) => name).join(', ');
  throw new RingiError('plain-room', `Whoever can read ${publicUrl(url)} could read these plain rooms: ${names}.`, {
    hint: 'If that is fine, add --plain. A room cannot be sealed afterwards, because its ids would change.',
  });
}

/** Makes `name` a second name for the source's hub. A hub that was only just created there gives way. */
async function claim({ app }: Context, name: string, source: Hub): Promise<HubFolder> {
  const { root, genesis } = source;
  const folder = app.home.hub(name);
  const settings = folder.settings();
  if (!settings) return app.installHub(name, { store: 'sqlite' }, { create: true }, async () => ({ root, genesis }));
  if (settings.genesis === genesis) return folder;
  const { log, operator } = await app.hub(name);
  await log.sync();
  if (log.head()?.slot !== 0 || !operator || !log.store.erase) throw inUse(`The hub ${name}`, 'a history of its own');
  await log.store.erase(HUB_LOG);
  await app.closeHub(name);
  rmSync(dirname(folder.replicaPath(HUB_LOG)), { recursive: true, force: true });
  folder.dropRootKey();
  folder.saveSettings({ ...settings, root, genesis });
  return folder;
}

async function write(context: Context, place: string, subject: string, log: Log, target: Store): Promise<number> {
  try {
    return await restoreLog(log, target, (done, total) => context.caller.progress?.(subject, done, total));
  } catch (error) {
    if (!isRingiError(error, 'alarm')) throw error;
    throw inUse(place, error.details?.slot === 0 ? 'another hub' : `another history of ${subject}`);
  }
}

export async function copy(
  context: Context,
  input: { from: string; to: string; plain?: boolean },
): Promise<CopyResult> {
  const { app, terminal } = context;
  const source = app.home.hub(toName(input.from, 'hub name'));
  const hub = await app.hub(source.name);
  const name = isName(tidy(input.to)) && !tidy(input.to).endsWith('.git') ? tidy(input.to) : undefined;
  if (name === LOCAL_HUB) await app.hub(name);
  const address: StoreAddress = name
    ? (app.home.hub(name).settings() ?? { store: 'sqlite' })
    : app.backends.locate(input.to, undefined, terminal.cwd);
  if (name === source.name || (address.url && address.url === source.settings()?.url))
    throw inUse('That place', 'this very hub');

  await catchUp(context, HUB_ITSELF, hub.log);
  if (!input.plain) refusePlainRooms(hub, address);
  const named = name ? await claim(context, name, hub) : undefined;
  named?.adoptKeys(source);
  named?.chooseRoom(named.currentRoom() ?? source.currentRoom());

  const { root, genesis } = hub;
  const url = address.url === undefined ? null : publicUrl(address.url);
  const place = url ?? `The hub ${name}`;
  const add = url && addCommand(source.name, url, hub);
  const result: CopyResult = {
    from: source.name,
    name: name ?? null,
    url,
    root,
    genesis,
    written: 0,
    rooms: [],
    skipped: [],
    lostFiles: 0,
    add,
  };
  const target = await app.backends.store(address, named ?? source, { create: true });
  try {
    target.signWith?.((log) => hub.signers(log));
    result.written += await write(context, place, HUB_ITSELF, hub.log, target);
    for (const room of hub.rooms()) {
      const log = logOf(hub, source, room);
      await catchUp(context, room.name, log);
      const head = log.head();
      if (!head) {
        result.skipped.push(room.name);
        continue;
      }
      result.lostFiles += await completeFiles(log);
      result.written += await write(context, place, room.name, log, target);
      result.rooms.push({ name: room.name, slots: head.slot + 1 });
    }
  } finally {
    await target.close();
  }
  return result;
}
