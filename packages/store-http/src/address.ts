import { RingiError } from '@ringi/core';
import { isName } from '@ringi/core/internals';
import { RELAY } from '@ringi/core/relay';

export interface Address {
  /** The server, with any path that a proxy puts in front of it, and no final slash. */
  base: string;
  /** Which of the relay's hubs. */
  place: string;
}

/** Reads `ringi+https://host[:port][/prefix][/place]`. The `ringi+` may be left out. */
export function parseAddress(typed: string): Address {
  const url = URL.parse(typed.trim().replace(/^ringi\+/i, ''));
  const segments = url?.pathname.split('/').filter(Boolean) ?? [];
  const place = segments.pop()?.toLowerCase() ?? RELAY.defaultPlace;
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password || url.search || !isName(place)) {
    // The URL is not repeated: it may hold a password.
    throw new RingiError('bad-url', 'That is not the URL of a relay.', {
      kind: 'usage',
      hint: 'Write it as ringi+https://<host>/<hub>, with no password and no query.',
    });
  }
  return { base: [url.origin, ...segments].join('/'), place };
}
