import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { Identity, isRingiError, type Keyring, RingiError, type RoomRef } from '@ringi/core';
import { listFolder, readIfThere, readSettings, writePrivate, writeSettings } from './files.ts';

export const STORE_KINDS = ['sqlite', 'git', 's3', 'http'] as const;
export type StoreKind = (typeof STORE_KINDS)[number];

export interface StoreAddress {
  store: StoreKind;
  /** A hub with a URL is remote. It may hold credentials: show it only through `publicUrl`. */
  url?: string;
}

export interface HubSettings extends StoreAddress {
  root: string;
  genesis: string;
}

function readKey(path: string): Identity | undefined {
  const secret = readIfThere(path);
  try {
    return secret === undefined ? undefined : Identity.fromSecret(secret);
  } catch (cause) {
    if (!isRingiError(cause)) throw cause;
    throw new RingiError('damaged-file', `The key file ${path} is damaged.`, {
      hint: 'Restore it from a backup. For an agent, delete it and join again.',
      cause,
    });
  }
}

/** Everything that this machine keeps about one hub. */
export class HubFolder {
  readonly name: string;
  readonly path: string;
  readonly keyring: Keyring = {
    get: (roomId, agent): Identity | undefined => readKey(this.#keyPath(roomId, agent)),
    add: (roomId, agent, identity): Identity => {
      const path = this.#keyPath(roomId, agent);
      if (!existsSync(path)) writePrivate(path, `${identity.exportSecret()}\n`, { keepExisting: true });
      return readKey(path) ?? identity;
    },
    list: () =>
      listFolder(join(this.path, 'keys')).flatMap((roomId) =>
        this.agentsIn(roomId).map((agent) => ({ roomId, agent })),
      ),
  };

  constructor(name: string, path: string) {
    this.name = name;
    this.path = path;
  }

  settings(): HubSettings | undefined {
    const isWhole = ({ store, root, genesis }: Partial<HubSettings>): unknown =>
      store && STORE_KINDS.includes(store) && root && genesis;
    const remedy =
      'Restore it from a backup, or write it again as {"store", "url", "root", "genesis"} from the hub\'s `hub add` line.';
    return readSettings(join(this.path, 'hub.json'), isWhole, remedy);
  }

  saveSettings(settings: HubSettings): void {
    writeSettings(join(this.path, 'hub.json'), settings);
  }

  rootKey(): Identity | undefined {
    return readKey(join(this.path, 'root.key'));
  }

  saveRootKey(identity: Identity): void {
    writePrivate(join(this.path, 'root.key'), `${identity.exportSecret()}\n`);
  }

  dropRootKey(): void {
    rmSync(join(this.path, 'root.key'), { force: true });
  }

  currentRoom(): RoomRef | undefined {
    return readSettings<RoomRef>(
      join(this.path, 'current.json'),
      ({ name, id }) => name && id,
      'Choose the current room again: ringi room use <name>',
    );
  }

  chooseRoom(room: RoomRef | undefined): void {
    if (room) writeSettings(join(this.path, 'current.json'), { name: room.name, id: room.id });
    else rmSync(join(this.path, 'current.json'), { force: true });
  }

  replicaPath(log: string): string {
    return join(this.path, 'replicas', `${log}.db`);
  }

  /** Where `forget` keeps a replica as it was. What belongs to it has the same name, up to the extension. */
  archivePath(log: string, time: Date): string {
    return join(this.path, 'forgotten', `${log}.${time.toISOString().replace(/\D/g, '')}.db`);
  }

  /** Takes over the keys that another name for the same hub has on this machine. */
  adoptKeys(other: HubFolder): void {
    const root = other.rootKey();
    if (root && !this.rootKey()) this.saveRootKey(root);
    for (const { roomId, agent } of other.keyring.list?.() ?? []) {
      const identity = other.keyring.get(roomId, agent);
      if (identity) this.keyring.add(roomId, agent, identity);
    }
  }

  /** The agents that have a key for this room here. */
  agentsIn(roomId: string): string[] {
    return listFolder(join(this.path, 'keys', roomId)).map((file) => file.replace(/\.key$/, ''));
  }

  removeRoom(roomId: string, log: string): void {
    for (const suffix of ['', '-wal', '-shm']) rmSync(this.replicaPath(log) + suffix, { force: true });
    for (const file of listFolder(join(this.path, 'forgotten'))) {
      if (/^(.+)\.\d{17}\./.exec(file)?.[1] === log) rmSync(join(this.path, 'forgotten', file), { force: true });
    }
    rmSync(join(this.path, 'keys', roomId), { recursive: true, force: true });
    if (this.currentRoom()?.id === roomId) this.chooseRoom(undefined);
  }

  #keyPath(roomId: string, agent: string): string {
    return join(this.path, 'keys', roomId, `${agent}.key`);
  }
}
