import { isStoreError } from '../errors.ts';
import { OPERATOR } from '../ids.ts';
import { applyRecord } from '../rules/apply.ts';
import { Overlay } from '../rules/overlay.ts';
import { RULES_VERSION } from '../rules/state.ts';
import type { NewEntry, Store } from '../store.ts';
import type { Clock } from './clock.ts';
import { encodeEntry } from './entry.ts';
import { NO_HASH, nonce, sameSlot, sha256 } from './hash.ts';
import type { Identity } from './keys.ts';
import { despiteHiccups } from './retry.ts';

export const HUB_LOG = 'hub';
const UNKNOWN_TRIES = 20;

/** With part of the id in it, a name that is used again is a new log. */
export const roomLogName = (room: { name: string; id: string }): string => `${room.name}.${room.id.slice(0, 8)}`;

/** Signs slot 0 of a new log, whose hash is the log's id. Throws what the rules would refuse. */
export function signGenesis(
  fields: { kind: 'hub' | 'room'; name: string } & Record<string, unknown>,
  root: Identity,
  clock: Clock,
): { id: string; entry: NewEntry } {
  const body = JSON.stringify({ type: 'genesis', key: nonce(), root: root.publicKey, rules: RULES_VERSION, ...fields });
  const header = {
    room: NO_HASH,
    slot: 0,
    chain: NO_HASH,
    author: OPERATOR,
    time: Math.floor(clock.now()),
    epoch: 0,
    blobs: [],
  };
  const rows = new Overlay({ get: () => undefined, range: () => [] });
  applyRecord({ ...header, rows, publicKey: root.publicKey, sealed: false, signals: [] }, JSON.parse(body), 0);
  const bytes = encodeEntry(header, body, root);
  const label = fields.rotation ? '' : `${OPERATOR}: (${fields.kind} ${fields.name})`;
  return { id: sha256(bytes), entry: { bytes, label, signals: [], attachments: [] } };
}

/** Puts fixed bytes in a slot. Returns false if it holds other bytes. */
export async function placeEntry(
  place: { store: Store; name: string; clock: Clock },
  slot: number,
  entry: NewEntry,
): Promise<boolean> {
  const { store, name, clock } = place;
  for (let tries = 1; ; tries++) {
    try {
      if ((await despiteHiccups(clock, () => store.append(name, slot, entry))) === 'stored') return true;
    } catch (error) {
      if (!isStoreError(error, 'unknown') || tries === UNKNOWN_TRIES) throw error;
    }
    const found = await despiteHiccups(clock, async () => {
      for await (const [bytes] of store.read(name, slot, { limit: 1 })) if (bytes) return bytes;
      return undefined;
    });
    if (found) return sameSlot(found, entry.bytes);
    if (tries === UNKNOWN_TRIES) return false;
  }
}
