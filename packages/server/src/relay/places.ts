import { join } from 'node:path';
import { type App, HubFolder, makeFolder, type StoreAddress } from '@ringi/app';
import type { Store } from '@ringi/core';
import { HUB_LOG, isId } from '@ringi/core/internals';
import { HttpError } from '../http/errors.ts';
import type { Place } from './logs.ts';

export interface PlacesOptions {
  /** Where hubs that are created through the relay go; by default SQLite in the home. */
  store?: StoreAddress;
  /** Public keys that may create hubs, besides the root keys of this home. */
  allowRoots?: readonly string[];
}

/** The hubs that a relay offers: those in its own store, and those that its home has on any other. */
export class Places {
  readonly #app: App;
  readonly #options: PlacesOptions;
  readonly #ofHome = new Map<string, Place>();
  #store: Promise<Store> | undefined;

  constructor(app: App, options: PlacesOptions) {
    this.#app = app;
    this.#options = options;
  }

  store(): Promise<Store> {
    if (!this.#store) {
      const { home, backends } = this.#app;
      const folder = new HubFolder('relay', join(home.path, 'relay'));
      makeFolder(folder.path);
      this.#store = backends.store(this.#options.store ?? { store: 'sqlite' }, folder, { create: true });
    }
    return this.#store;
  }

  async named(name: string): Promise<Place> {
    return this.#ofHome.get(name) ?? (await this.#fromHome(name)) ?? this.#inOwnStore(name);
  }

  async close(): Promise<void> {
    await (await this.#store?.catch(() => undefined))?.close();
  }

  async #inOwnStore(name: string): Promise<Place> {
    // With a dot in it, one hub's prefix could start another's.
    if (!isId(name))
      throw new HttpError(404, 'no-hub', `The relay has no hub at /${name}.`, "A new hub's URL ends without a dot.");
    const allowsRoot = (key: string): boolean =>
      this.#options.allowRoots?.includes(key) || this.#app.home.holdsRoot(key);
    return { name, store: await this.store(), prefix: `${name}.`, allowsRoot };
  }

  async #fromHome(name: string): Promise<Place | undefined> {
    const settings = this.#app.home.hub(name).settings();
    if (!settings || settings.store === 'http') return undefined;
    // A hub that others already reach here keeps its URL when the home gets one of the same name.
    for await (const _ of isId(name) ? (await this.store()).read(`${name}.${HUB_LOG}`, 0, { limit: 1 }) : []) return;
    const { log } = await this.#app.hub(name);
    const place = { name, store: log.store, prefix: '', allowsRoot: (key: string) => key === settings.root };
    this.#ofHome.set(name, place);
    return place;
  }
}
