import { existsSync, mkdtempSync, renameSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import {
  Hub,
  Identity,
  isRingiError,
  type Machine,
  type Replica,
  RingiError,
  type Room,
  type Store,
} from '@ringi/core';
import { isShutOut, toName } from '@ringi/core/internals';
import { errorCode, makeFolder, syncFolder } from './home/files.ts';
import { Home, LOCAL_HUB } from './home/home.ts';
import { HubFolder, type StoreAddress, type StoreKind } from './home/hub-folder.ts';
import type { Seat } from './home/sessions.ts';
import type { Operation } from './operations/operation.ts';

/** The stores and the replica, which the composition root picks. */
export interface Backends {
  /** Decides what kind of store a typed URL means, and makes a relative path absolute. */
  locate(url: string | undefined, store: StoreKind | undefined, cwd: string): StoreAddress;
  /** With `create`, the place is made ready for a new hub, and refused if it cannot keep a store's promises. */
  store(address: StoreAddress, folder: HubFolder, options: { create: boolean }): Promise<Store>;
  replica(path: string): Replica;
}

export interface AppOptions {
  home: string;
  backends: Backends;
  /** The whole table, for the servers that offer it. */
  operations?: readonly Operation[];
}

/** ringi on this machine. It keeps what it opens until `close`, so a server can use one for all its calls. */
export class App {
  readonly home: Home;
  readonly backends: Backends;
  readonly operations: readonly Operation[];
  readonly #hubs = new Map<string, Promise<Hub>>();

  constructor({ home, backends, operations = [] }: AppOptions) {
    this.home = new Home(home);
    this.backends = backends;
    this.operations = operations;
  }

  /** Asks the store nothing. The `local` hub is created on first use. */
  hub(typedName: string): Promise<Hub> {
    const name = toName(typedName, 'hub name');
    let opening = this.#hubs.get(name);
    if (!opening) {
      opening = this.#open(name);
      this.#hubs.set(name, opening);
      opening.catch(() => this.#hubs.delete(name));
    }
    return opening;
  }

  async room(seat: Seat): Promise<Room> {
    return (await this.hub(seat.hub)).seat(seat.room, seat.agent);
  }

  async createHub(name: string, address: StoreAddress): Promise<HubFolder> {
    const proposed = address.store === 'http' ? this.home.proposedHub(name) : undefined;
    const created = await this.installHub(name, address, { create: true }, (machine, folder) => {
      const root = proposed?.rootKey() ?? Identity.generate();
      proposed?.saveRootKey(root);
      folder.saveRootKey(root);
      return Hub.create({ ...machine, name, root });
    });
    if (proposed) rmSync(proposed.path, { recursive: true, force: true });
    return created;
  }

  addHub(name: string, address: StoreAddress, anchor: { root: string; genesis?: string }): Promise<HubFolder> {
    return this.installHub(name, address, { create: false }, (machine) =>
      Hub.open({ ...machine, ...anchor }).catch((error: unknown) => {
        if (!isShutOut(error)) throw error;
        // The anchor is checked when the hub is first read, which a relay allows only after admission.
        if (anchor.genesis) return { root: anchor.root, genesis: anchor.genesis };
        throw new RingiError('needs-genesis', 'A relay shows a hub only to its members, so this needs --genesis.', {
          hint: 'Copy the whole line that `hub create` printed, or join with an invitation.',
        });
      }),
    );
  }

  /** Sets a hub's folder up beside its place and renames it in, so a failure or a lost race leaves nothing behind. */
  async installHub(
    name: string,
    address: StoreAddress,
    options: { create: boolean },
    start: (machine: Machine, folder: HubFolder) => Promise<Pick<Hub, 'root' | 'genesis'>>,
  ): Promise<HubFolder> {
    const folder = this.home.hub(name);
    const taken = (): RingiError =>
      new RingiError('hub-name-taken', `This machine already has a hub named ${name}.`, {
        hint: `Choose another name, or: ringi hub use ${name}`,
      });
    this.home.ensure();
    if (existsSync(folder.path)) throw taken();
    makeFolder(dirname(folder.path));
    const draft = new HubFolder(name, mkdtempSync(join(dirname(folder.path), '.new-')));
    const replicas: Replica[] = [];
    try {
      const machine = await this.#machine(draft, address, options);
      try {
        const replica = (log: string): Replica => {
          const opened = machine.replica(log);
          replicas.push(opened);
          return opened;
        };
        const { root, genesis } = await start({ ...machine, replica }, draft);
        draft.saveSettings({ ...address, root, genesis });
      } finally {
        for (const replica of replicas) replica.close();
        await machine.store.close();
      }
      renameSync(draft.path, folder.path);
      syncFolder(dirname(folder.path));
      return folder;
    } catch (error) {
      rmSync(draft.path, { recursive: true, force: true });
      throw ['ENOTEMPTY', 'EEXIST'].includes(errorCode(error)) && existsSync(folder.path) ? taken() : error;
    }
  }

  /** Lets go of one hub, so that its folder can be changed. The next use opens it again. */
  async closeHub(name: string): Promise<void> {
    const hub = await this.#hubs.get(name)?.catch(() => undefined);
    this.#hubs.delete(name);
    await hub?.close();
  }

  async close(): Promise<void> {
    for (const name of [...this.#hubs.keys()]) await this.closeHub(name);
  }

  async #open(name: string): Promise<Hub> {
    const folder = this.home.hub(name);
    const settings = this.home.exists() ? folder.settings() : undefined;
    if (!settings) {
      if (name !== LOCAL_HUB || (existsSync(folder.path) && !folder.settings())) {
        const known = new Set([LOCAL_HUB, ...this.home.hubs().map((hub) => hub.name)]);
        throw new RingiError('no-hub', `This machine knows no hub ${name}.`, {
          hint: `Hubs: ${[...known].join(', ')}. Add one with \`ringi hub add\`, or join with an invitation.`,
        });
      }
      await this.createHub(name, { store: 'sqlite' }).catch((error: unknown) => {
        if (!isRingiError(error, 'hub-name-taken')) throw error;
      });
      return this.#open(name);
    }
    const rootKey = folder.rootKey();
    const root = rootKey?.publicKey === settings.root ? rootKey : settings.root;
    return new Hub({ ...(await this.#machine(folder, settings, { create: false })), root, genesis: settings.genesis });
  }

  async #machine(
    folder: HubFolder,
    address: StoreAddress,
    options: { create: boolean },
  ): Promise<Machine & Required<Pick<Machine, 'replica'>>> {
    const replica = (log: string): Replica => {
      const path = folder.replicaPath(log);
      if (!existsSync(path)) makeFolder(dirname(path));
      return this.backends.replica(path);
    };
    return {
      store: await this.backends.store(address, folder, options),
      replica,
      keyring: folder.keyring,
      remote: address.url !== undefined,
    };
  }
}
