import { useEffect, useMemo, useState } from 'preact/hooks';
import type { Place } from './api.ts';

/** `#/<hub>/<room>/<view>?<options>`, so that every screen has an address and the back button works. */
export interface Route {
  place: Place | undefined;
  view: string;
  options: Record<string, string | undefined>;
}

export type Options = Record<string, string | number | null | undefined>;

function parse(hash: string): Route {
  const [path = '', query] = hash.split('?', 2);
  const [, hub, room, view = ''] = path.split('/');
  return {
    place: hub && room ? { hub, room } : undefined,
    view,
    options: Object.fromEntries(new URLSearchParams(query)),
  };
}

export function hrefOf({ hub, room }: Place, view = '', options: Options = {}): string {
  const given = Object.entries(options).flatMap(([name, value]) => ((value ?? '') === '' ? [] : [[name, `${value}`]]));
  return `#/${hub}/${room}/${view}${given.length > 0 ? `?${new URLSearchParams(given)}` : ''}`;
}

export function useRoute(): Route {
  const [hash, setHash] = useState(location.hash);
  useEffect(() => {
    const update = (): void => setHash(location.hash);
    addEventListener('hashchange', update);
    update();
    return () => removeEventListener('hashchange', update);
  }, []);
  return useMemo(() => parse(hash), [hash]);
}

export const numberIn = (option: string | undefined): number | undefined =>
  option !== undefined && /^\d{1,15}$/.test(option) ? Number(option) : undefined;
