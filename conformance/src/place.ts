import type { Identity, Store } from '@ringi/core';

/** How another process opens the same store: `(await import(module))[name](...args)`. TypeScript is accepted. */
export interface Recipe {
  module: URL | string;
  name: string;
  /** JSON values. */
  args: readonly unknown[];
}

/** One empty place to keep logs in, such as a scratch file or a bucket prefix. */
export interface Place {
  /** Each call gives an independent handle onto the same data. */
  open(): Store | Promise<Store>;
  /** `'single-process'` is for stores that no other process can reach, such as one in memory. */
  elsewhere: Recipe | 'single-process';
  /** A handle onto the same data that loses some replies, for example through a proxy. */
  openLossy?(): Store | Promise<Store>;
  /** For a store that serves nobody until it holds a hub, such as a relay: the root key of that hub. */
  root?: Identity;
  dispose?(): unknown;
}

export type PlaceFactory = () => Place | Promise<Place>;

export interface CheckContext {
  place: Place;
  /** Opens a handle that is closed after the check, unless the check closes it with `close`. */
  open(how?: () => Store | Promise<Store>): Promise<Store>;
  close(store: Store): Promise<void>;
  /** Ends a check of something that the store does not offer. */
  skip(reason: string): never;
}

/** Checks by title. One fails by throwing. */
export type Checks = Record<string, (context: CheckContext) => Promise<void>>;

export async function runCheck(check: Checks[string], factory: PlaceFactory, skip: CheckContext['skip']) {
  const place = await factory();
  const handles = new Set<Store>();
  const open = async (how = () => place.open()) => {
    const store = await how();
    handles.add(store);
    return store;
  };
  const close = async (store: Store) => {
    handles.delete(store);
    await store.close();
  };
  try {
    await check({ place, open, close, skip });
  } finally {
    await Promise.all([...handles].map(close)).finally(() => place.dispose?.());
  }
}
